"""Every format that holds commands and their output."""

from rootward.readers.transcripts.bundle import BUNDLE
from rootward.readers.transcripts.terminal import TERMINAL
from rootward.readers.transcripts.tool_calls import TOOL_CALLS

FORMATS = (BUNDLE, TOOL_CALLS, TERMINAL)
