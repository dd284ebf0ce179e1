"""The widths of the default model's heads, and other constants that the graphs repeat."""

FRAME_WIDTH = 256
ROLE_WIDTH = 128
# Rolesets and their numbered roles are many, so their vectors are stored narrow and widened in use.
ROLESET_WIDTH = 96
NUMBERED_ROLE_WIDTH = 32
PAIR_WIDTH = 32
INPUT_WIDTH = 128
# The pass for each target is most of what the heads cost, and they must cost well under the encoder.
STATE_WIDTH = 160
ARC_WIDTH = 192
ARC_SCALE = 0.125
MENTION_WIDTH = 64
MAX_OFFSET = 20
MAX_SPAN_WIDTH = 30
DROPOUT = 0.2
# Keeps the gradient of the square root of an attention weight finite.
ATTENTION_FLOOR = 1e-4
