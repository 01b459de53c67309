"""Files in and out, the pipeline and its workers."""
