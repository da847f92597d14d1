"""A running tcpdump, and the pcap file that it writes."""

import os
import struct
from dataclasses import dataclass
from threading import Lock

from rootward.arena.lab.jobs import Job

FILE_HEADER, _PACKET_HEADER = 24, 16


@dataclass
class Capture:
    node: str
    job: Job
    file: int
    byte_limit: int
    data: bytes | None = None
    packets: int = 0

    def __post_init__(self) -> None:
        self._lock = Lock()

    def stop(self) -> bytes:
        """Whole packets only: the last may have been cut short."""
        with self._lock:
            if self.data is None:
                with self.job:
                    self.job.end()
                data, end = os.pread(self.file, self.byte_limit, 0), FILE_HEADER
                os.close(self.file)
                while end + _PACKET_HEADER <= len(data):
                    after = end + _PACKET_HEADER + struct.unpack_from("=I", data, end + 8)[0]
                    if after > len(data):
                        break
                    end, self.packets = after, self.packets + 1
                self.data = data[:end]
            return self.data
