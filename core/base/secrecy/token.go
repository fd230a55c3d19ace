package secrecy

import (
	"slices"
	"strings"
)

// ShortestToken is the length from which a part of an address can be taken for a random token.
const ShortestToken = 16

var unescaper = []string{"%3F", "&", "%26", "&", "%23", "&", "?", "&", "%3D", "="}

// HoldsSecretPair looks into a value that is itself an address, such as where to go after signing in.
func HoldsSecretPair(given string) bool {
	for i := 0; i < len(unescaper); i += 2 {
		given = strings.ReplaceAll(given, unescaper[i], unescaper[i+1])
	}
	return slices.ContainsFunc(strings.Split(given, "&")[1:], func(pair string) bool {
		name, _, _ := strings.Cut(pair, "=")
		return NamesParameter(name)
	})
}

// LooksRandom goes by how often a text changes between digits, small letters and capitals, which slugs, dates and numbers seldom do.
func LooksRandom(part string) bool {
	if len(part) < ShortestToken {
		return false
	}
	changes, run, longest, hasDigit := 0, 0, 0, false
	isHex := strings.Trim(part, "0123456789abcdefABCDEF-") == ""
	for at := 0; at < len(part); at++ {
		before, now := ClassAt(part, at-1), ClassOf(part[at])
		if part[at] == '%' {
			at += 2
		}
		if run == 0 || now == Other {
			before = Other
		}
		if before != Other && before != now && (before != Upper || now != Lower) {
			changes++
		}
		run++
		if now == Other {
			run = 0
		}
		longest, hasDigit = max(longest, run), hasDigit || now == Digit
	}
	switch {
	case changes == 0:
		return false
	case isHex:
		return true
	case hasDigit:
		return longest >= 24 && changes >= 3 || longest >= 8 && changes >= 4 && changes*5 >= len(part)
	}
	return longest >= 24 && changes*6 > len(part)
}
