package value

import (
	"strconv"
	"strings"

	"footfall/core/base/text"
)

// Literal writes v much as it would be written in source, for messages and tests.
// For JSON data that is its JSON text, apart from how unusual characters are escaped.
func (v Value) Literal() string {
	var out strings.Builder
	v.literal(&out, map[*Node]bool{})
	return out.String()
}

func (v Value) literal(out *strings.Builder, shown map[*Node]bool) {
	switch v.kind {
	case KindString:
		out.WriteString(quoted(v.Str()))
	case KindBigInt:
		out.WriteString(v.Str() + "n")
	case KindDate:
		out.WriteString("Date(" + text.FromNumber(v.Num()) + ")")
	case KindOpaque, KindUnreadable:
		out.WriteString("<" + v.TypeName() + ">")
	case KindArray:
		v.literalItems(out, shown, "[", "]")
	case KindObject:
		v.literalItems(out, shown, "{", "}")
	case KindMap:
		v.literalItems(out, shown, "Map(", ")")
	case KindSet:
		v.literalItems(out, shown, "Set(", ")")
	default:
		out.WriteString(v.Text())
	}
}

func (v Value) literalItems(out *strings.Builder, shown map[*Node]bool, opening, closing string) {
	if node := v.Shared(); node != nil {
		if shown[node] {
			out.WriteString("<repeated>")
			return
		}
		shown[node] = true
	}
	out.WriteString(opening)
	for i, item := range v.node().items {
		if i > 0 {
			out.WriteByte(',')
		}
		if v.kind == KindObject {
			out.WriteString(quoted(v.node().keys[i]) + ":")
		}
		item.literal(out, shown)
	}
	out.WriteString(closing)
}

func quoted(s string) string {
	out := []byte{'"'}
	for _, c := range []byte(s) {
		switch {
		case c == '"' || c == '\\':
			out = append(out, '\\', c)
		case c < ' ':
			out = append(out, `\u`+strconv.FormatInt(0x10000+int64(c), 16)[1:]...)
		default:
			out = append(out, c)
		}
	}
	return string(append(out, '"'))
}
