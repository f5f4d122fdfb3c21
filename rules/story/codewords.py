"""The codewords that the rules themselves give. Errands and scenes name their own."""

RED_EYED = "red-eyed"
DREAMER = "dreamer"
FROM_THE_RULES = (RED_EYED, DREAMER)
