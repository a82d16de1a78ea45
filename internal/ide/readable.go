package ide

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"
	"unicode"
)

// Count writes a number in full up to twelve digits, and beyond that as "about 2.43 × 10^18".
func Count(n *big.Int) string {
	if n.IsInt64() && n.Int64() < 1e12 {
		digits := n.String()
		for i := len(digits) - 3; i > 0; i -= 3 {
			digits = digits[:i] + "," + digits[i:]
		}
		return digits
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

// OneLine cuts a user's text to a number of characters, and spells out those that would break or
// reorder the line around them.
func OneLine(text string, most int) string {
	var line strings.Builder
	count := 0
	for _, r := range text {
		switch count++; {
		case count > most:
			return line.String() + "…"
		case unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control):
			line.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		default:
			line.WriteRune(r)
		}
	}
	return line.String()
}

// Chance writes a probability to four digits, given its log10, even where a float64 would round it to 0.
func Chance(log10 float64) string {
	if math.Abs(log10) < 300 || math.IsInf(log10, -1) {
		return strconv.FormatFloat(math.Pow(10, log10), 'g', 4, 64)
	}
	exponent := math.Floor(log10)
	return fmt.Sprintf("%.4ge%.0f", math.Pow(10, log10-exponent), exponent)
}
