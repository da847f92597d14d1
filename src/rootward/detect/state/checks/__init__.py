"""Each check reads facts, asks for those that it lacks, and yields findings."""
