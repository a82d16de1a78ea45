package numeral

import "strings"

// Words gives the usual spellings of a number from 0 to 999 in English, German or Chinese, by a BCP 47 tag. It gives nil for any other.
func Words(value int, language string) []string {
	if value < 0 || value > 999 {
		return nil
	}
	switch base, _, _ := strings.Cut(strings.ToLower(language), "-"); base {
	case "en", "":
		if words := english(value); strings.Contains(words, "-") {
			return []string{words, strings.ReplaceAll(words, "-", " ")}
		}
		return []string{english(value)}
	case "de":
		if value == 1 {
			return []string{"eins", "ein", "eine", "einen", "einer"}
		}
		return []string{german(value)}
	case "zh":
		return []string{chinese(value)}
	}
	return nil
}

var (
	englishUnits = strings.Fields("zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen")
	englishTens  = strings.Fields("- - twenty thirty forty fifty sixty seventy eighty ninety")
	germanUnits  = strings.Fields("null eins zwei drei vier fünf sechs sieben acht neun zehn elf zwölf dreizehn vierzehn fünfzehn sechzehn siebzehn achtzehn neunzehn")
	germanTens   = strings.Fields("- - zwanzig dreißig vierzig fünfzig sechzig siebzig achtzig neunzig")
	chineseUnits = strings.Split("零一二三四五六七八九", "")
)

// rest gives nothing for 0.
func rest(value int, separator string, spell func(int) string) string {
	if value == 0 {
		return ""
	}
	return separator + spell(value)
}

func english(value int) string {
	switch {
	case value < 20:
		return englishUnits[value]
	case value < 100:
		return englishTens[value/10] + rest(value%10, "-", english)
	}
	return englishUnits[value/100] + " hundred" + rest(value%100, " ", english)
}

func german(value int) string {
	prefix := func(unit int) string { return strings.Replace(germanUnits[unit], "eins", "ein", 1) }
	switch {
	case value < 20:
		return germanUnits[value]
	case value < 100:
		return rest(value%10, "", func(unit int) string { return prefix(unit) + "und" }) + germanTens[value/10]
	}
	return prefix(value/100) + "hundert" + rest(value%100, "", german)
}

func chinese(value int) string {
	tens := func(value int) string { return chineseUnits[value/10] + "十" + rest(value%10, "", chinese) }
	switch {
	case value < 10:
		return chineseUnits[value]
	case value < 100:
		return strings.TrimPrefix(tens(value), "一")
	case value%100 < 10:
		return chineseUnits[value/100] + "百" + rest(value%100, "零", chinese)
	}
	return chineseUnits[value/100] + "百" + tens(value%100)
}
