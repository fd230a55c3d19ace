package text

import "strings"

// Digits are those of ASCII, which are the only ones that this package knows.
const Digits = "0123456789"

// HasDigit reports whether s has any.
func HasDigit(s string) bool { return strings.ContainsAny(s, Digits) }

// IsDigits reports whether s is one or more digits and nothing else.
func IsDigits(s string) bool { return s != "" && strings.Trim(s, Digits) == "" }

// DigitRuns lists the runs of digits in s.
func DigitRuns(s string) []string {
	return strings.FieldsFunc(s, func(r rune) bool { return r < '0' || r > '9' })
}
