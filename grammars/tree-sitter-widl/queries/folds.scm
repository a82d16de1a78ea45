[(group) (lock) (arguments) (distribution) (inputs) (items) (record) (bindings) (head) (branches)] @fold

(comment)+ @fold
