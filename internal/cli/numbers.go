package cli

import (
	"encoding/json"
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/widl-lang/widl/realize"
)

// A number is null in JSON where it is not finite.
type number float64

func (n number) MarshalJSON() ([]byte, error) {
	if math.IsNaN(float64(n)) || math.IsInf(float64(n), 0) {
		return []byte("null"), nil
	}
	return json.Marshal(unsignedZero(float64(n)))
}

func unsignedZero(x float64) float64 {
	if x == 0 {
		return 0
	}
	return x
}

// numbers never gives nil, which JSON would show as null.
func numbers(values []float64) []number {
	list := make([]number, len(values))
	for i, value := range values {
		list[i] = number(value)
	}
	return list
}

type featuresJSON struct {
	Columns []number `json:"columns"`
	Models  []number `json:"models"`
	Words   int      `json:"words"`
	Phrases int      `json:"phrases"`
}

func newFeaturesJSON(f realize.Features) *featuresJSON {
	return &featuresJSON{numbers(f.Columns), numbers(f.Models), f.Words, f.Phrases}
}

func formatScore(score float64) string {
	return strconv.FormatFloat(unsignedZero(math.Round(score*1000)/1000), 'f', 3, 64)
}

// formatPower spells 10^exponent to so many digits, even where a float64 would round it to 0.
func formatPower(exponent float64, digits int) string {
	if exponent > -300 || math.IsInf(exponent, -1) {
		return strconv.FormatFloat(min(math.Pow(10, exponent), 1e308), 'g', digits, 64)
	}
	whole := math.Floor(exponent)
	return fmt.Sprintf("%.*ge%.0f", digits, math.Pow(10, exponent-whole), whole)
}

// formatCount groups the digits of a count, or gives only the first of too many to take in.
func formatCount(count *big.Int) string {
	const mostDigits = 15
	digits := count.String()
	if len(digits) > mostDigits {
		return fmt.Sprintf("%s.%se+%d", digits[:1], digits[1:4], len(digits)-1)
	}
	var grouped strings.Builder
	for i, digit := range digits {
		if i > 0 && (len(digits)-i)%3 == 0 {
			grouped.WriteByte(',')
		}
		grouped.WriteRune(digit)
	}
	return grouped.String()
}

func formatInt(count int) string { return formatCount(big.NewInt(int64(count))) }

// counted puts a count, with its digits grouped, before a noun.
func counted(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return formatInt(count) + " " + noun
}
