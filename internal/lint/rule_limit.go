package lint

var _ = register(Rule{
	Name:    "limit",
	Level:   Error,
	Fatal:   true,
	Summary: "A file or an expression is too large to work with.",
	Reason: "References multiply, so a few lines can stand for a text of millions of words. The message names the limit. Split " +
		"the expression, lock the arguments of its largest interleaves, or keep less inside a `pick`, a `join` or a `form`.",
	Bad: `a = go go go go go go go go go go go
b = $a $a $a $a $a $a $a $a $a $a
c = $b $b $b $b $b $b $b $b $b $b
d = $c $c $c $c $c $c $c $c $c $c
e = $d $d $d $d $d $d $d $d $d $d
f = $e $e $e $e $e $e $e $e $e $e
g = $f $f $f $f $f $f $f $f $f $f`,
	Good: `a = go go go
b = $a $a $a`,
})
