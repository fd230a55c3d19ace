package graph

import (
	"slices"
	"strings"

	"footfall/core/base/text"
	"footfall/core/input"
	"footfall/core/input/decode"
	"footfall/core/value"
)

// roles lists those of WAI-ARIA. Its modules add more, each with a prefix and a hyphen.
var roles = strings.Fields(`alert alertdialog application article banner blockquote button caption cell checkbox code columnheader
	combobox comment complementary contentinfo definition deletion dialog directory document emphasis feed figure form generic grid
	gridcell group heading image img insertion link list listbox listitem log main mark marquee math menu menubar menuitem
	menuitemcheckbox menuitemradio meter navigation none note option paragraph presentation progressbar radio radiogroup region row
	rowgroup rowheader scrollbar search searchbox sectionfooter sectionheader separator slider spinbutton status strong subscript
	suggestion superscript switch tab table tablist tabpanel term text textbox time timer toolbar tooltip tree treegrid treeitem`)

const keyCharacters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"

// ImpossibleChecks finds the roles and payload keys that an action's checks name, and that cannot exist.
// Such a check says the same whatever happens. The paths start inside the action.
func (a *Action) ImpossibleChecks() []decode.Fault {
	faults := unknownRoles(a.RejectedWhen)
	for _, l := range a.Locators() {
		faults = append(faults, a.unfillable(l)...)
	}
	for _, check := range a.Verify.Page {
		faults = append(faults, unknownRoles(check.Target)...)
		for _, key := range payloadKeys(check.Authored) {
			if !a.mayBeGiven(key) {
				faults = append(faults, decode.Fault{
					Kind: decode.UnknownValue, Path: check.Field,
					Problem: "names " + text.Quote("$payload."+key) + `, and the action's "input" has no such property`,
				})
			}
		}
	}
	return faults
}

// unfillable finds a locator's placeholders that no fire could fill in. A check's target is judged with its check.
func (a *Action) unfillable(l *Locator) (faults []decode.Fault) {
	for _, p := range l.Placeholders() {
		if strings.HasPrefix(l.Field, "verifyPage") || p.Instance || p.Key == "" && a.Input.Form != input.None || p.Key != "" && a.mayBeGiven(p.Key) {
			continue
		}
		faults = append(faults, decode.Fault{
			Kind: decode.UnknownValue, Path: l.Field,
			Problem: "names " + text.Quote(strings.TrimSuffix("$payload."+p.Key, ".")) + `, which the action's "input" does not allow`,
		})
	}
	return faults
}

func unknownRoles(l *Locator) (faults []decode.Fault) {
	for ; l != nil; l = l.Within {
		if l.Role != "" && !slices.Contains(roles, l.Role) && !strings.HasPrefix(l.Role, "doc-") && !strings.HasPrefix(l.Role, "graphics-") {
			faults = append(faults, decode.Fault{
				Kind: decode.UnknownValue, Path: l.Field + ".role",
				Problem: "is " + text.Quote(l.Role) + ", which is no ARIA role. Did you mean " + text.Quote(text.Nearest(l.Role, roles)) + "?",
			})
		}
	}
	return faults
}

func payloadKeys(authored value.Value) (keys []string) {
	for _, after := range strings.Split(authored.Literal(), "$payload.")[1:] {
		if key := strings.TrimSuffix(after, strings.TrimLeft(after, keyCharacters)); key != "" {
			keys = append(keys, key)
		}
	}
	return keys
}

// mayBeGiven reports whether anything tells a caller of a key of the payload, or leaves the keys open.
func (a *Action) mayBeGiven(key string) bool {
	bound := slices.Contains(payloadKeys(a.Binding), key) || a.Binding.Get("fields").Owns(key)
	switch a.Input.Form {
	case input.None:
		return false
	case input.JSONSchema:
		return mayHave(a.Input.Schema, key, bound)
	case "":
		return bound || a.Control.Kind != "element" || a.Control.Actuation == "upload" || a.Control.Dialog == "accept" ||
			a.Control.Actuation == "type" || a.Control.Actuation == "select"
	default:
		return true
	}
}

func mayHave(schema value.Value, key string, bound bool) bool {
	opens := func(keyword string) bool { return schema.Get(keyword).Truthy() }
	switch kind := schema.Get("type"); {
	case kind.IsString() && !kind.Is("object"):
		return false
	case schema.Get("properties").Owns(key) || opens("patternProperties"):
		return true
	case schema.Get("additionalProperties").IsFalse():
		return false
	}
	return bound || !opens("properties") || slices.Contains(schema.Get("required").Texts(), key) ||
		slices.ContainsFunc([]string{"additionalProperties", "$ref", "allOf", "anyOf", "oneOf", "if", "dependentSchemas"}, opens)
}
