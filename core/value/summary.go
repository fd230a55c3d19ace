package value

import (
	"strconv"
	"strings"

	"footfall/core/base/text"
)

const (
	longestSummary = 80
	summaryKeys    = 4
)

// Summary describes v in a few words, for evidence. It never shows what is inside a container.
func (v Value) Summary() string {
	if v.kind == KindString {
		if text.Cut(v.Str(), longestSummary) != v.Str() {
			return `"` + text.Cut(v.Str(), longestSummary-len("...")) + `..."`
		}
		return text.Quote(v.Str())
	}
	if v.IsPrimitive() {
		return v.Text()
	}
	entries, total, _ := v.Peek(summaryKeys)
	if v.IsArray() {
		if total == 0 {
			return "[]"
		}
		return "(" + text.Count(total, "item") + ")"
	}
	keys, count := entries.Keys(), strconv.Itoa(total)+" keys"
	listed := strings.Join(keys[:min(len(keys), summaryKeys)], ", ")
	if total > summaryKeys {
		listed += ", ... (" + count + ")"
	}
	if text.Len(listed)+len("{}") > longestSummary {
		listed = count
	}
	return "{" + listed + "}"
}

var builtInClasses = [...]string{
	KindBool: "Boolean", KindNumber: "Number", KindBigInt: "BigInt", KindString: "String", KindDate: "Date",
	KindArray: "Array", KindObject: "Object", KindMap: "Map", KindSet: "Set", KindUnreadable: "",
}

// ClassName names what something is an instance of, which is all that is kept of a thrown error.
func (v Value) ClassName() string {
	if name := v.Get("constructor").Get("name"); name.IsString() && name.Str() != "" {
		return name.Str()
	}
	if name := builtInClasses[v.kind]; name != "" {
		return name
	}
	return v.TypeName()
}
