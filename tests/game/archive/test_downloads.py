import gzip
from itertools import count

import pytest
from django.db import OperationalError, connection

from tests.factories import CampaignFactory
from tests.game.archive.files import annotate
from tests.game.journal.stories import url

FILES = ["/accounts/data/", "export.json", "journal.md", "journal/print/", "map.svg", "map.txt"]


@pytest.fixture(params=FILES)
def address(request, user):
    loaded = annotate(CampaignFactory(owner=user))
    return request.param if request.param.startswith("/") else url(loaded, request.param)


@pytest.mark.parametrize(("encoding", "unpack"), [("identity", bytes), ("gzip, br", gzip.decompress)])
def test_a_download_is_finished_before_it_is_sent_and_states_its_length(
    address, encoding, unpack, signed_in, django_assert_num_queries
):
    response = signed_in.get(address, headers={"Accept-Encoding": encoding})
    with django_assert_num_queries(0):
        sent = response.getvalue()
    assert int(response["Content-Length"]) == len(sent)
    assert (b"account.json" if address == FILES[0] else b"Goatham") in unpack(sent)


def test_losing_the_database_at_any_query_gives_an_error_and_no_file(address, signed_in):
    signed_in.raise_request_exception = False
    for answered in count():
        asked = []

        def fail(execute, sql, params, many, context, asked=asked, answered=answered):
            asked.append(sql)
            if len(asked) > answered:
                raise OperationalError("the connection is closed")
            return execute(sql, params, many, context)

        with connection.execute_wrapper(fail):
            response = signed_in.get(address)
            response.getvalue()
        if len(asked) <= answered:
            break
        assert response.status_code >= 500
        assert "Content-Disposition" not in response
    assert (response.status_code, answered > 2) == (200, True)
