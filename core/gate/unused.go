package gate

import (
	"slices"
	"strings"

	"footfall/core/base/text"
	"footfall/core/graph"
	"footfall/core/state/surface"
	"footfall/core/value"
)

const mostNamed = 10

// inputUsed refuses what the driver would drop, since going on without it would look like success.
func inputUsed(_ *Books, a *Attempt) *Refusal {
	if a.RecordOnly || !surface.IsDriver(a.Handler) {
		return nil
	}
	return UnusedInput(a.Action, a.Payload)
}

// UnusedInput returns the refusal for a driven action's input, or keys of it, that no control takes and no check reads. It may be nil.
func UnusedInput(action *graph.Action, payload value.Value) *Refusal {
	payload = action.Input.Accepted(payload)
	if refusal := unusableFiles(&action.Control, payload); refusal != nil {
		return refusal
	}
	if slices.Contains(action.Control.FileKeys(payload), "") {
		return nil
	}
	used, takesOne := UsedKeys(action)
	if payload.IsNullish() || takesOne && (!payload.IsObject() || payload.IsArray()) {
		return nil
	}
	what := "the input"
	var fields []string
	if payload.IsObject() && !payload.IsArray() {
		unused := slices.DeleteFunc(slices.Clone(payload.Entries().Defined().Keys()), func(key string) bool {
			return slices.Contains(used, key) || takesOne && key == "value"
		})
		if len(unused) == 0 {
			return nil
		}
		for _, key := range unused[:min(len(unused), mostNamed)] {
			fields = append(fields, text.Clip(key, value.MaxText))
		}
		what = text.List(fields)
	}
	fix := "This action takes no input."
	if takesOne {
		used = append(used, "value")
	}
	if used != nil {
		fix = "This action takes " + text.List(used) + "."
	}
	return &Refusal{Reason: PayloadUnusable, Fields: fields, Issues: new("Nothing on the page would be given " + what + ". " + fix)}
}

// UsedKeys lists the keys of an input that a driven action uses, and says whether it uses an input that is one value.
func UsedKeys(action *graph.Action) (keys []string, takesOne bool) {
	c := &action.Control
	takesOne = c.Locator != nil && (c.SubmitKey || slices.Contains([]string{"", "type", "select", "check", "upload"}, c.Actuation))
	takesOne = takesOne || c.Actuation == "scroll" || c.Address != ""
	takesOne = takesOne || c.Dialog == "accept" // It may be for a prompt.
	for _, field := range c.Fields {
		keys = append(keys, field.Key)
	}
	for _, l := range action.Locators() {
		for _, p := range l.Placeholders() {
			takesOne = takesOne || p == graph.Placeholder{}
			if p.Key != "" && !slices.Contains(keys, p.Key) {
				keys = append(keys, p.Key)
			}
		}
	}
	for _, check := range action.Verify.Page {
		check.Authored.Walk(func(v value.Value) bool {
			for _, after := range strings.Split(v.Str(), "$payload")[1:] {
				dotted, hasKey := strings.CutPrefix(after, ".")
				key := strings.TrimSuffix(dotted, strings.TrimLeft(dotted, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"))
				if !hasKey || key == "" {
					takesOne = true
				} else if !slices.Contains(keys, key) {
					keys = append(keys, key)
				}
			}
			return true
		})
	}
	return keys, takesOne
}
