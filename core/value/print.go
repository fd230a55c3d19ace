package value

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// Print stands for an input when it is compared with another: equal inputs, and no others, have equal prints.
// The empty Print is that of an input which cannot be judged.
type Print string

// Shared containers can make a small value unfold into a huge one, so printing gives up past this many bytes.
const longestPrint = 64 << 20

// Judgeable reports whether the input could be printed.
func (p Print) Judgeable() bool { return p != "" }

// Print reads v as it stands now. Only plain data within the limits is judgeable, since nobody can
// vouch for what they cannot be shown. Key order and undefined fields do not count.
func (l Limits) Print(v Value) Print {
	p := printer{limits: l}
	if !p.print(v, 0) {
		return ""
	}
	return Print(p.out)
}

type printer struct {
	limits Limits
	out    []byte
}

func (p *printer) print(v Value, depth int) (judgeable bool) {
	switch {
	case len(p.out) > longestPrint:
		return false
	case v.kind == KindString:
		p.text(v.Str())
		return p.limits.fitsText(v.Str())
	case v.kind == KindNumber:
		p.out = append(strconv.AppendFloat(p.out, v.Num()+0, 'g', -1, 64), ',') // Adding 0 turns -0 into 0.
		return !math.IsNaN(v.Num()) && !math.IsInf(v.Num(), 0)
	case v.kind <= KindBool:
		p.out = append(p.out, v.Text()[0])
		return true
	case depth == p.limits.Depth:
		return false
	case v.IsArray():
		return p.array(v, depth+1)
	}
	return v.IsPlainObject() && p.object(v, depth+1)
}

func (p *printer) text(s string) {
	p.out = append(append(strconv.AppendInt(p.out, int64(len(s)), 10), '"'), s...)
}

func (p *printer) array(v Value, depth int) bool {
	entries, total, err := v.Peek(p.limits.Items)
	if err != nil || total > p.limits.Items {
		return false
	}
	p.out = append(p.out, '[')
	for _, item := range entries.Items() {
		if !p.print(item, depth) {
			return false
		}
	}
	p.out = append(p.out, ']')
	return true
}

func (p *printer) object(v Value, depth int) bool {
	entries, total, err := v.Peek(p.limits.Keys)
	if err != nil || total > p.limits.Keys {
		return false
	}
	fields := entries.Defined().Fields()
	slices.SortFunc(fields, func(a, b Field) int { return strings.Compare(a.Key, b.Key) })
	p.out = append(p.out, '{')
	for _, field := range fields {
		p.text(field.Key)
		if !p.print(field.Value, depth) {
			return false
		}
	}
	p.out = append(p.out, '}')
	return true
}
