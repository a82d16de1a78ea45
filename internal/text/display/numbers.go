// Package display words numbers, quotes users' text and lines up tables, for messages, terminals and editors alike.
package display

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
)

// Grouped writes all the digits of a count, in groups of three.
func Grouped(n *big.Int) string {
	digits := n.String()
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// Int is [Grouped] for an int.
func Int(count int) string { return Grouped(big.NewInt(int64(count))) }

// Plural gives a count with its noun, which must take a plain "s".
func Plural(count int, noun string) string { return BigPlural(big.NewInt(int64(count)), noun) }

// BigPlural is [Plural] for a count of any size.
func BigPlural(count *big.Int, noun string) string {
	if !count.IsInt64() || count.Int64() != 1 {
		noun += "s"
	}
	return Count(count) + " " + noun
}

// Score writes a score or a log10 probability to three decimals.
func Score(score float64) string {
	return strconv.FormatFloat(UnsignedZero(math.Round(score*1000)/1000), 'f', 3, 64)
}

// UnsignedZero turns −0 into 0.
func UnsignedZero(x float64) float64 {
	if x == 0 {
		return 0
	}
	return x
}

// Power writes 10^exponent to so many digits, even where a float64 cannot hold it.
func Power(exponent float64, digits int) string {
	if math.Abs(exponent) < 300 || math.IsInf(exponent, 0) {
		return strconv.FormatFloat(min(math.Pow(10, exponent), 1e308), 'g', digits, 64)
	}
	whole := math.Floor(exponent)
	return fmt.Sprintf("%.*ge%.0f", digits, math.Pow(10, exponent-whole), whole)
}

// Count writes a number in full up to twelve digits, and beyond that as "about 2.43 × 10^18".
func Count(n *big.Int) string {
	if n.IsInt64() && n.Int64() < 1e12 {
		return Grouped(n)
	}
	// Decimal conversion of millions of digits would take seconds.
	dropped := max(n.BitLen()-63, 0)
	log10 := math.Log10(float64(new(big.Int).Rsh(n, uint(dropped)).Int64())) + float64(dropped)*math.Log10(2)
	exponent := math.Floor(log10)
	mantissa := math.Pow(10, log10-exponent)
	if mantissa >= 9.995 {
		mantissa, exponent = 1, exponent+1
	}
	return fmt.Sprintf("about %.2f × 10^%.0f", mantissa, exponent)
}

// Relative writes how probable a realization is beside the best, given their log10 scores.
func Relative(score, best float64) string {
	switch percent := 100 * math.Pow(10, score-best); {
	case percent >= 9.95:
		return fmt.Sprintf("%.0f%%", percent)
	case percent >= 0.1:
		return fmt.Sprintf("%.1f%%", percent)
	default:
		return "<0.1%"
	}
}

// Round keeps four significant digits, which a reader can take in.
func Round(weight float64) float64 {
	var buffer [32]byte
	rounded, _ := strconv.ParseFloat(string(strconv.AppendFloat(buffer[:0], weight, 'e', 3, 64)), 64)
	return rounded
}

// Admissible words a search's stop at a p-admissible bound. It rounds p down, so that it never reads as a proof.
func Admissible(p float64) string {
	const digits = 1e4
	return "settled at p = " + strconv.FormatFloat(math.Floor(p*digits+1e-9)/digits, 'f', -1, 64)
}
