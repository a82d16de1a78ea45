[(group) (lock) (arguments) (distribution) (distribution_reference)
  (inputs) (items) (record) (bindings) (head) (branches)] @indent

[")" "}" "]"] @outdent
