"""Five encoders on a small slice of the Tamil data, which is enough to rank how quickly they learn it."""

from common import WORK, cslid, read, repeated, split_file, write

ENCODERS = [
    "sentence-transformers/all-MiniLM-L6-v2",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "distilbert/distilbert-base-multilingual-cased",
    "google-bert/bert-base-multilingual-cased",
    "FacebookAI/xlm-roberta-base",
]
training = write("tam-500.tsv", read(split_file("tam", "train"))[:500])
dev = write("tam-dev-200.tsv", read(split_file("tam", "dev"))[:200])
options = ["--epochs", 1, "--set", "batch_size=8", *repeated("--encoder", ENCODERS)]
print(cslid("train", training, "--dev", dev, *options, "-o", WORK / "best-encoder", "--resume"))
