"""The spaCy layer: factories, the tokenizer and the pipeline components."""
