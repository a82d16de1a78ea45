package display

import (
	"math/big"
	"testing"
)

func TestReadableText(t *testing.T) {
	power := func(exponent int64) *big.Int { return new(big.Int).Exp(big.NewInt(10), big.NewInt(exponent), nil) }
	for _, c := range [][2]string{
		{Count(big.NewInt(0)), "0"},
		{Count(big.NewInt(999)), "999"},
		{Count(big.NewInt(1234567)), "1,234,567"},
		{Count(big.NewInt(999_999_999_999)), "999,999,999,999"},
		{Count(power(12)), "about 1.00 × 10^12"},
		{Count(big.NewInt(9_999_000_000_000)), "about 1.00 × 10^13"},
		{Count(new(big.Int).MulRange(1, 1000)), "about 4.02 × 10^2567"},
		{Count(power(100_000)), "about 1.00 × 10^100000"},
		{Relative(-7, -7), "100%"},
		{Relative(-8, -7), "10%"},
		{Relative(-9, -7), "1.0%"},
		{Relative(-900, -7), "<0.1%"},
		{OneLine("北京 <b>", 6), "北京 <b>"},
		{OneLine("北京 <b>", 2), "北京…"},
		{OneLine("a\x1b\u202e\n", 9), `a\x1b\u202e\n`},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
