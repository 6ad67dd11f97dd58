"""The sizes past which input is refused."""

MAX_FILE_BYTES = 64 * 1024 * 1024
MAX_ELEMENTS = 250_000
MAX_NESTING = 256
MAX_OPERATIONS = 1_000
MAX_TEXT = 20_000
MAX_PAGE = 1_000
# An evidence file may be larger than a case. One that is judged or read as text may not.
MAX_EVIDENCE_BYTES = 2 * 1024**3
MAX_FOLDER_FILES = 10_000
# Of one register. A cell holds as much as one of Excel's.
MAX_ROWS = 20_000
MAX_COLUMNS = 200
MAX_CELL = 32_767
MAX_KEY = 200
MAX_REGISTER_TEXT = 16_000_000
# The elements of one pattern's instances under one parent.
MAX_INSTANCE_ELEMENTS = 20_000
