"""The codewords, tallies and memories that the rules themselves give. Errands and scenes name their own."""

RED_EYED = "red-eyed"
DREAMER = "dreamer"
FROM_THE_RULES = (RED_EYED, DREAMER)

# Tallies that the tale keeps for scenes to read.
TOKENS_HELD, BLOWS_FALLEN = "tokens-held", "blows-fallen"

# What people remember without any scene's saying so.
JOB_DONE, JOB_FAILED = "job-done", "job-failed"
OUTDONE, BEATEN = "rival-took-job", "rival-lost-race"
FLED, SPARED = "foe-fled-from", "foe-spared"
MEMORIES = (JOB_DONE, JOB_FAILED, OUTDONE, BEATEN, FLED, SPARED)
