// Package text measures, cuts and compares strings as JavaScript does.
//
// Strings are WTF-8: UTF-8 in which a lone surrogate is written like any other
// three-byte character, so every JavaScript string survives the trip.
package text

import (
	"cmp"
	"hash/fnv"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
	"unsafe"
)

// Ellipsis marks the place where something was left out.
const Ellipsis = "…"

// Len counts UTF-16 code units.
func Len(s string) int {
	units := 0
	for i := 0; i < len(s); {
		r, size := decode(s[i:])
		units += width(r)
		i += size
	}
	return units
}

// Cut keeps the first limit code units, even where that splits a surrogate pair.
func Cut(s string, limit int) string {
	if len(s) <= limit {
		return s
	}
	for i := 0; i < len(s); {
		r, size := decode(s[i:])
		switch {
		case limit == 0:
			return strings.Clone(s[:i])
		case limit < width(r):
			high, _ := utf16.EncodeRune(r)
			return string(appendRune([]byte(s[:i]), high))
		}
		limit -= width(r)
		i += size
	}
	return s
}

// Clip is Cut, with an ellipsis added if anything was lost.
func Clip(s string, limit int) string {
	if cut := Cut(s, limit); cut != s {
		return cut + Ellipsis
	}
	return s
}

// Compare orders two strings by UTF-16 code unit.
func Compare(a, b string) int {
	for a != "" && b != "" {
		ra, size := decode(a)
		rb, _ := decode(b)
		if order := cmp.Compare(firstUnit(ra), firstUnit(rb)); order != 0 {
			return order
		}
		if ra != rb { // They start with the same surrogate, which in one of them may stand alone.
			return slices.Compare(AppendUnits(nil, a), AppendUnits(nil, b))
		}
		a, b = a[size:], b[size:]
	}
	return cmp.Compare(len(a), len(b))
}

// AppendUnits appends the UTF-16 form of s.
func AppendUnits(units []uint16, s string) []uint16 {
	for i := 0; i < len(s); {
		if s[i] < utf8.RuneSelf {
			units = append(units, uint16(s[i]))
			i++
			continue
		}
		r, size := decode(s[i:])
		if width(r) == 2 {
			high, low := utf16.EncodeRune(r)
			units = append(units, uint16(high), uint16(low))
		} else {
			units = append(units, uint16(r))
		}
		i += size
	}
	return units
}

// FromUnits is the inverse of AppendUnits.
func FromUnits(units []uint16) string {
	out, i := make([]byte, len(units)), 0
	// A loop is slow in WebAssembly, so ASCII goes four units at a time.
	for ; i+4 <= len(units); i += 4 {
		from, to := (*[4]uint16)(units[i:]), (*[4]byte)(out[i:])
		if from[0]|from[1]|from[2]|from[3] >= utf8.RuneSelf {
			break
		}
		to[0], to[1], to[2], to[3] = byte(from[0]), byte(from[1]), byte(from[2]), byte(from[3])
	}
	for out = out[:i]; i < len(units); i++ {
		r := rune(units[i])
		if r < utf8.RuneSelf {
			out = append(out, byte(r))
			continue
		}
		if i+1 < len(units) {
			if pair := utf16.DecodeRune(r, rune(units[i+1])); pair != utf8.RuneError {
				r = pair
				i++
			}
		}
		out = appendRune(out, r)
	}
	return unsafe.String(unsafe.SliceData(out), len(out))
}

// IsSpace reports whether JavaScript's trim would remove r.
func IsSpace(r rune) bool {
	switch r {
	case ' ', 0xA0, 0x1680, 0x2028, 0x2029, 0x202F, 0x205F, 0x3000, 0xFEFF:
		return true
	}
	return r >= '\t' && r <= '\r' || r >= 0x2000 && r <= 0x200A
}

// Trim removes white space from both ends.
func Trim(s string) string { return strings.TrimFunc(s, IsSpace) }

// IsBlank reports whether s is empty or only white space.
func IsBlank(s string) bool { return Trim(s) == "" }

// Squash gives the form in which texts are compared: trimmed, composed, and with each run of white space reduced to one space.
func Squash(s string) string { return Compose(strings.Join(strings.FieldsFunc(s, IsSpace), " ")) }

// Composer puts a text in Unicode's composed form. The host sets it once, at start-up, since the tables are too large to download.
var Composer = func(s string) string { return s }

// Compose spares the Composer any text that is composed for certain.
func Compose(s string) string {
	const firstCombining = 0x300
	if strings.ContainsFunc(s, func(r rune) bool { return r >= firstCombining }) {
		return Composer(s)
	}
	return s
}

// StripControls removes U+0000 to U+001F and U+007F.
func StripControls(s string) string {
	isControl := func(r rune) bool { return r < ' ' || r == 0x7F }
	if !strings.ContainsFunc(s, isControl) {
		return s
	}
	// Going by code units joins two halves of a pair that only a control kept apart.
	return FromUnits(slices.DeleteFunc(AppendUnits(nil, s), func(unit uint16) bool { return isControl(rune(unit)) }))
}

// Count joins a number and a noun that takes a plain s: "1 item", "2 items".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// Quote puts a name in double quotes for a message.
func Quote(name string) string { return `"` + name + `"` }

// List quotes names and joins them for a message.
func List(names []string) string {
	if len(names) == 0 {
		return "(none)"
	}
	return `"` + strings.Join(names, `", "`) + `"`
}

func decode(s string) (r rune, size int) {
	if len(s) >= 3 && s[0] == 0xED && s[1] >= 0xA0 {
		return 0xD000 | rune(s[1]&0x3F)<<6 | rune(s[2]&0x3F), 3
	}
	return utf8.DecodeRuneInString(s)
}

func appendRune(out []byte, r rune) []byte {
	if utf16.IsSurrogate(r) {
		return append(out, 0xED, 0x80|byte(r>>6)&0x3F, 0x80|byte(r)&0x3F)
	}
	return utf8.AppendRune(out, r)
}

func width(r rune) int {
	if r > 0xFFFF {
		return 2
	}
	return 1
}

func firstUnit(r rune) rune {
	if width(r) == 2 {
		r, _ = utf16.EncodeRune(r)
	}
	return r
}

// Digest returns a short hash, for telling whether text has changed. It is no protection against forgery.
func Digest(s string) uint32 {
	hash := fnv.New32a()
	_, _ = hash.Write([]byte(s))
	return hash.Sum32()
}

// Among reports whether a word is in a list that has spaces between its words.
func Among(word, list string) bool { return word != "" && strings.Contains(" "+list+" ", " "+word+" ") }
