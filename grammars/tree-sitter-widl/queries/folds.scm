[(group) (lock) (arguments) (distribution)] @fold

(comment)+ @fold
