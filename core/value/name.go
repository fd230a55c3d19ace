package value

// LongestName is the most bytes in what names something: an id, a key, an instance or an address.
// A name is kept whole and repeated in answers, so it cannot be cut short as other text is.
const LongestName = 64 << 10

// Oversized says why v cannot serve as a name, or gives "" if its size is no obstacle.
func Oversized(v Value) string {
	switch {
	case v.kind == KindUnreadable:
		return v.Str()
	case v.kind == KindString && len(v.Str()) > LongestName:
		return "a name or an address is longer than 64 KB"
	}
	return ""
}
