[(group) (lock) (arguments) (distribution) (distribution_reference)] @indent

[")" "}"] @outdent
