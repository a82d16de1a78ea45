; No node is captured twice, so editors agree whichever pattern they let win. Plain words stay plain.

(comment) @comment
[(quoted) (unclosed_quote)] @string
[(epsilon) (constant)] @constant.builtin
[(number) (index)] @number

(definition name: (name) @function)
(reference ["$" (name)] @variable.member)
(distribution_reference (name) @type)
(namespace) @module
(key) @variable.parameter
(label) @label

(operator) @keyword.operator
(function) @function.builtin
["import" "as"] @keyword.import
["expect" (verb) "other" "perms" "shuffles"] @keyword

["=" "->" "→" "·" "?"] @operator
["(" ")" "{" "}" "[" "]"] @punctuation.bracket
["," "." ":"] @punctuation.delimiter
