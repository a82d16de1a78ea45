([(group) (lock) (arguments) (distribution) (distribution_reference)] @indent.begin
  (#set! indent.immediate 1))

[")" "}"] @indent.branch @indent.end
