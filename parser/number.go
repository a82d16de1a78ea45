package parser

import (
	"math"
	"strconv"
	"strings"
)

func isDigits(text string) bool {
	for i := range len(text) {
		if text[i] < '0' || text[i] > '9' {
			return false
		}
	}
	return text != ""
}

func isNumber(word string) bool {
	if numerator, denominator, found := strings.Cut(word, "/"); found {
		return isDecimal(numerator) && isDecimal(denominator)
	}
	return isDecimal(strings.TrimSuffix(word, "%"))
}

func isDecimal(text string) bool {
	mantissa, exponent, found := cutExponent(text)
	if found {
		if exponent != "" && (exponent[0] == '-' || exponent[0] == '+') {
			exponent = exponent[1:]
		}
		if !isDigits(exponent) {
			return false
		}
	}
	whole, fraction, found := strings.Cut(mantissa, ".")
	if !found {
		return isDigits(whole)
	}
	return isDigits(fraction) && (whole == "" || isDigits(whole))
}

func cutExponent(text string) (mantissa, exponent string, found bool) {
	if i := strings.IndexAny(text, "eE"); i >= 0 {
		return text[:i], text[i+1:], true
	}
	return text, "", false
}

// numberValue reads a word that isNumber accepts. The complaint is empty unless no float64 can stand for it.
func numberValue(word string) (value float64, complaint string) {
	numerator, denominator, isFraction := strings.Cut(word, "/")
	numerator, isPercent := strings.CutSuffix(numerator, "%")
	value, divisor := decimalValue(numerator), 1.0
	switch {
	case isFraction && isZero(denominator):
		return 0, "divides by zero"
	case isFraction:
		divisor = decimalValue(denominator)
	case isPercent:
		divisor = 100
	}
	switch value /= divisor; {
	case value > 1e300 || math.IsNaN(value):
		return 0, "is too large for a weight"
	case value < 1e-300 && !isZero(numerator):
		return 0, "is too small for a weight; the least is 1e-300"
	}
	return value, ""
}

// decimalValue ignores the range error, since the infinity that comes with it says the same.
func decimalValue(text string) float64 {
	value, _ := strconv.ParseFloat(text, 64)
	return value
}

func isZero(decimal string) bool {
	mantissa, _, _ := cutExponent(decimal)
	return strings.Trim(mantissa, "0.") == ""
}
