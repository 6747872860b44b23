"""The spaCy layer: factories, the tokenizer and the components that wrap the taggers."""
