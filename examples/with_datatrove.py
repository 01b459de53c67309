"""Keep the Tamil-English documents of a folder of JSONL files. Usage: with_datatrove.py INPUT OUTPUT"""

import sys

from datatrove.executor import LocalPipelineExecutor
from datatrove.pipeline.readers import JsonlReader
from datatrove.pipeline.writers import JsonlWriter

from lidcore.datatrove import CodeSwitchTagger

if __name__ == "__main__":
    source, target = sys.argv[1:]
    pipeline = [
        JsonlReader(source),
        CodeSwitchTagger(lang="tam", require=["tam", "eng"], min_cmi=10),
        JsonlWriter(f"{target}/kept"),
    ]
    # The log folder records finished tasks, so running this again redoes only the others.
    LocalPipelineExecutor(pipeline, tasks=4, workers=2, logging_dir=f"{target}/logs").run()
