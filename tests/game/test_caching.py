from game.caching import cache_up_to


def test_a_cache_holds_many_short_texts_and_few_long_ones():
    worked_out = []

    @cache_up_to(100_000)
    def length(text):
        worked_out.append(text)
        return len(text)

    short = [str(number) for number in range(100)]
    for text in short * 2:
        length(text)
    assert worked_out == short

    for number in range(20):
        assert length("x" * 30_000 + str(number)) > 30_000
    assert length.cache_info().currsize <= 3
