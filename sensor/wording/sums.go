package wording

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"footfall/core/base/text"
)

// Sum is an amount of money as the page writes it, with the words that lead up to it.
type Sum struct{ Label, Amount string }

const currencies = "USD EUR GBP CHF JPY CNY INR CAD AUD NZD SEK NOK DKK PLN CZK HUF BRL MXN ZAR SGD HKD KRW AED kr kr. zł Kč Ft Rs Rs. 円 元 dollars euros"

func isCurrencySign(r rune) bool {
	return strings.ContainsRune("$¢£¥฿円元", r) || r >= 0x20a0 && r <= 0x20c0
}

func isCurrency(word string) bool {
	word = strings.Trim(word, "(),;:")
	return text.Among(strings.TrimSuffix(word, "."), currencies) || len(word) <= 5 && strings.ContainsFunc(word, isCurrencySign) && !text.HasDigit(word)
}

func isNumber(word string) bool {
	return text.HasDigit(word) && strings.Trim(word, text.Digits+".,'’-−+();") == ""
}

func namesSum(label string) bool {
	words := bare(strings.Fields(label))
	return len(words) > 0 && text.Among(words[len(words)-1], "total subtotal amount price cost fee due balance sum")
}

// Sums finds the money in a line: a number with a currency, or one that ends the line after a word such as "Total".
// before is the line above, which is the label of a sum that starts its own.
func Sums(line, before string) (sums []Sum) {
	if isCurrency(before) {
		line, before = before+" "+line, ""
	}
	words, from := strings.Fields(line), 0
	for i := 0; i < len(words); i++ {
		label := strings.Trim(strings.Join(words[from:i], " "), " :·-–")
		if i == 0 {
			label = strings.TrimRight(before, " :")
		}
		length := amountAt(words[i:])
		if length == 0 && i == len(words)-1 && isNumber(words[i]) && namesSum(label) {
			length = 1
		}
		if length > 0 {
			sums = append(sums, Sum{Steady(label), strings.TrimRight(strings.Join(words[i:i+length], " "), ".,;")})
			i += length - 1
			from = i + 1
		}
	}
	return sums
}

// amountAt counts the words of an amount with its currency at the start. Spaces may set its thousands apart.
func amountAt(words []string) int {
	hasSign := func(word string) bool {
		return text.HasDigit(word) && (strings.ContainsFunc(word, isCurrencySign) || text.Among(strings.Trim(word, text.Digits+".,"), currencies))
	}
	isThousands := func(word string) bool { return len(word)-len(strings.TrimLeft(word, text.Digits)) == 3 }
	end := 0
	if isCurrency(words[0]) {
		end++
	}
	if end == len(words) || !isNumber(words[end]) && !hasSign(words[end]) {
		return 0
	}
	end++
	for end < len(words) && isThousands(words[end]) && !strings.ContainsAny(words[end-1], ".,") {
		end++
	}
	switch {
	case isCurrency(words[0]) || slices.ContainsFunc(words[:end], hasSign):
		return end
	case end < len(words) && isCurrency(words[end]):
		return end + 1
	}
	return 0
}

// Spoken turns a key such as "orderTotal" or "due_date" into words.
func Spoken(key string) string {
	var words []rune
	var last rune
	for _, r := range key {
		startsWord := unicode.IsUpper(r) && unicode.IsLower(last)
		last = r
		switch {
		case startsWord:
			words = append(words, ' ', unicode.ToLower(r))
		case isMark(r):
			words = append(words, ' ')
		default:
			words = append(words, r)
		}
	}
	spoken := strings.Join(strings.Fields(string(words)), " ")
	_, size := utf8.DecodeRuneInString(spoken)
	return strings.ToUpper(spoken[:size]) + spoken[size:]
}
