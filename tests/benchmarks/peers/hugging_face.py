"""The usual scripts. Usage: hugging_face.py train ENCODER TSV FOLDER, or hugging_face.py tag FOLDER TSV"""

import sys
from pathlib import Path

import transformers

action, name, path = sys.argv[1:4]
text = Path(path).read_text(encoding="utf-8").strip()
sentences = [list(zip(*(line.split("\t") for line in part.split("\n")), strict=True)) for part in text.split("\n\n")]

if action == "train":
    labels = sorted({label for _, own in sentences for label in own})
    tokenizer = transformers.AutoTokenizer.from_pretrained(name)
    model = transformers.AutoModelForTokenClassification.from_pretrained(name, id2label=dict(enumerate(labels)))
    rows = []
    for words, own in sentences:
        row = tokenizer(list(words), is_split_into_words=True, truncation=True)
        ids = row.word_ids()
        firsts = [None if word == before else word for before, word in zip([None, *ids], ids, strict=False)]
        rows.append({**row, "labels": [-100 if word is None else labels.index(own[word]) for word in firsts]})
    trainer = transformers.Trainer(
        model,
        transformers.TrainingArguments(sys.argv[4], save_strategy="no"),
        transformers.DataCollatorForTokenClassification(tokenizer),
        rows,
        processing_class=tokenizer,
    )
    trainer.train()
    trainer.save_model()
else:
    tagger = transformers.pipeline("token-classification", name, batch_size=32, ignore_labels=[])
    for (words, _), pieces in zip(sentences, tagger([" ".join(words) for words, _ in sentences]), strict=True):
        start = 0
        for word in words:
            print(word, next((piece["entity"] for piece in pieces if piece["end"] > start), "other"), sep="\t")
            start += len(word) + 1
        print()
