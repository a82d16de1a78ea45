(word) @word
[(definition) (import) (expectation) (unnamed_expression)] @declaration
(group) @group
(or) @or
(interleave) @interleave
(lock) @lock
(distribution) @distribution
(entry) @entry
(use) @use
(if) @if
(case) @case
(each) @each
(pick) @pick
(list) @list
(join) @join
(form) @form
(items) @items
[(inputs) (record)] @record
[(field) (binding)] @field
[(ERROR) (MISSING) (unfinished) (unclosed_quote)] @error
