package input

import (
	"footfall/core/base/text"
	"footfall/core/value"
)

const standardKey = "~standard"

// Each issue and each step of its path is a question to the host, so only so many are read.
const (
	mostIssuesRead = 100
	mostStepsRead  = longestPathShown/2 + 1
)

func isStandard(schema value.Value) bool { return schema.Get(standardKey).Get("validate").IsFunction() }

// checkStandard asks a Standard Schema. Its messages quote the payload, so only the paths are passed on.
// strict refuses a payload that the schema cannot judge at once.
func (k *Checker) checkStandard(actionID string, schema, payload value.Value, strict bool) (issues string) {
	standard := schema.Get(standardKey)
	result, err := standard.Get("validate").CallOn(standard, payload)
	switch {
	case err != nil:
		k.warnOnce("validator threw", actionID, "threw, so the payload was refused: "+err.Error())
		return "the payload could not be checked, because the validator threw"
	case result.IsPrimitive():
		k.warnOnce("validator gave no result", actionID, "returned "+result.TypeName()+", so the payload was refused. Return {value} or {issues}.")
		return "the payload could not be checked, because the validator gave no result"
	case result.Get("then").IsFunction():
		ignoreRejection(result)
		k.warnOnce("validator is asynchronous", actionID, "answers asynchronously, and a fire cannot wait, so the app's own payloads pass unchecked, "+
			"and those from outside are refused. Use a synchronous schema, and do the rest in the handler.")
		if strict {
			return "the payload could not be checked, because the validator is asynchronous"
		}
		return ""
	}
	if found := result.Get("issues"); found.Truthy() {
		return describeIssues(found)
	}
	return ""
}

// ignoreRejection marks a promise as handled. Promise.allSettled does that with no callback, and never rejects.
func ignoreRejection(promise value.Value) {
	class := promise.Get("constructor")
	_, _ = class.Get("allSettled").CallOn(class, value.Array(promise))
}

func describeIssues(found value.Value) string {
	read, total := firstItems(found, mostIssuesRead)
	if len(read) == 0 {
		return Place(nil) + " is not valid"
	}
	var issues []string
	for _, issue := range read {
		issues = append(issues, Place(pathOf(issue))+" is not valid")
	}
	if total > len(read) {
		issues = append(issues, text.Ellipsis)
	}
	return JoinIssues(issues)
}

// pathOf reads steps that are each a key or {key}. A Map's key may be any data, which is not shown.
func pathOf(issue value.Value) (keys []string) {
	steps, _ := firstItems(issue.Get("path"), mostStepsRead)
	for _, step := range steps {
		if step.IsObject() {
			step = step.Get("key")
		}
		if !step.IsString() && step.Kind() != value.KindNumber {
			step = value.String("?")
		}
		keys = append(keys, step.Text())
	}
	return keys
}

func firstItems(list value.Value, limit int) (items []value.Value, total int) {
	entries, total, _ := list.Peek(limit)
	return entries.Items()[:min(limit, len(entries.Items()))], total
}

// offeredSchema returns the JSON Schema of what a Standard Schema accepts. A library throws for a draft
// that it does not write, and for a type that JSON Schema cannot express.
func offeredSchema(schema value.Value, options ...value.Field) (value.Value, bool) {
	converter := schema.Get(standardKey).Get("jsonSchema")
	for _, draft := range [...]string{"draft-2020-12", "draft-07"} {
		offered, err := converter.Get("input").CallOn(converter, value.Object(append(options, value.F("target", value.String(draft)))...))
		if err == nil && offered.IsObject() {
			offered, err = offered.Clone()
			return offered, err == nil
		}
	}
	return value.Undefined, false
}
