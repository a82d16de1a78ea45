(word) @word
[(definition) (import) (expectation) (unnamed_expression)] @declaration
(group) @group
(or) @or
(interleave) @interleave
(lock) @lock
(distribution) @distribution
(entry) @entry
[(ERROR) (MISSING) (unfinished) (unclosed_quote)] @error
