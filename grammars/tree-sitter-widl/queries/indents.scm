([(group) (lock) (arguments) (distribution) (distribution_reference)
  (inputs) (items) (record) (bindings) (head) (branches)] @indent.begin
  (#set! indent.immediate 1))

[")" "}" "]"] @indent.branch @indent.end
