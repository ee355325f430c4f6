"""The bridge's own limits, each well above what a table needs."""

MESSAGE_BYTES = 256 * 1024
MESSAGE_DEPTH = 32
CONNECTIONS = 128
# With CONNECTIONS, well under the 512 sockets that Windows can wait on.
STRANGERS = 128
HELLO_SECONDS = 10
KEY_LENGTH = 200
HISTORY_ENTRIES = 200
WAITING_ODDS = 16
HOLD_SECONDS = 5

CODE_SECONDS = 600
WRONG_CODES = 5
WRONG_CODE_SECONDS = 60
