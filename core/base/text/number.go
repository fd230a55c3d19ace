package text

import (
	"math"
	"strconv"
	"strings"
)

// FromNumber is JavaScript's String(n).
func FromNumber(n float64) string {
	switch size := math.Abs(n); {
	case n == 0:
		return "0"
	case math.IsInf(n, 1):
		return "Infinity"
	case math.IsInf(n, -1):
		return "-Infinity"
	case size < 1<<53 && n == math.Trunc(n):
		return strconv.FormatInt(int64(n), 10)
	case size >= 1e21 || size < 1e-6:
		return strings.Replace(strconv.FormatFloat(n, 'e', -1, 64), "e-0", "e-", 1)
	}
	return strconv.FormatFloat(n, 'f', -1, 64)
}

// ToNumber is JavaScript's Number(s).
func ToNumber(s string) float64 {
	s = Trim(s)
	switch s {
	case "":
		return 0
	case "Infinity", "+Infinity":
		return math.Inf(1)
	case "-Infinity":
		return math.Inf(-1)
	}
	if len(s) > 2 && s[0] == '0' {
		if at := strings.IndexByte("box", s[1]|0x20); at >= 0 {
			return inBase(s[2:], [...]int{2, 8, 16}[at])
		}
	}
	// ParseFloat also reads forms that JavaScript refuses: underscores, hex floats, "inf".
	if strings.Trim(s, "0123456789+-.eE") != "" {
		return math.NaN()
	}
	n, err := strconv.ParseFloat(s, 64)
	if err != nil && !math.IsInf(n, 0) {
		return math.NaN()
	}
	return n
}

func inBase(digits string, base int) float64 {
	n := 0.0
	for i := range len(digits) {
		digit, err := strconv.ParseUint(digits[i:i+1], base, 8)
		if err != nil {
			return math.NaN()
		}
		n = n*float64(base) + float64(digit)
	}
	return n
}
