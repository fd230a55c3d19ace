package input

import (
	"footfall/core/base/text"
	"footfall/core/input/schema"
	"footfall/core/value"
	"footfall/core/value/jsontext"
)

// CheckLimits is Check, except that a JSON Schema's every constraint holds, whatever SkipShape says.
func (k *Checker) CheckLimits(actionID string, c *Contract, payload value.Value) (issues string, ok bool) {
	if c.Form == Standard {
		issues = k.checkStandard(actionID, c.Schema, payload.Original(), true)
		return issues, issues == ""
	}
	if c.Form != JSONSchema || k.Compile != nil {
		return k.Check(actionID, c, payload)
	}
	limits, fault := c.Limits(k.Match)
	if fault != nil {
		return "the payload could not be checked, because in its schema " + text.Quote(fault.Path) + " " + fault.Problem, false
	}
	issues = breaches(limits, payload)
	if issues != "" && c.shape != nil {
		if misshapen := c.shape.check(payload); misshapen != "" {
			return misshapen, false // This also says what was expected.
		}
	}
	return issues, issues == ""
}

// Limits compiles a contract whose form is JSONSchema.
func (c *Contract) Limits(match schema.Matcher) (*schema.Schema, *schema.Fault) {
	if c.limits != nil {
		return c.limits, nil
	}
	authored, unfit := asJSON(c.Schema)
	if unfit != nil {
		return nil, &schema.Fault{Path: unfit.dotted(), Problem: unfit.problem}
	}
	var fault *schema.Fault
	c.limits, fault = schema.Compile(authored, match)
	return c.limits, fault
}

// breaches reads an omitted payload as {}, so that it passes where nothing is required.
func breaches(limits *schema.Schema, payload value.Value) string {
	if !payload.Given() {
		payload = value.Object()
	}
	data, unfit := asJSON(payload)
	if unfit != nil {
		return unfit.describe(Place(nil))
	}
	var issues []string
	for _, issue := range limits.Check(data) {
		issues = append(issues, Place(issue.Path)+" "+issue.Problem)
	}
	return JoinIssues(issues)
}

// asJSON makes a copy that is a tree of plain data, of bounded size.
func asJSON(v value.Value) (value.Value, *jsonFault) {
	json, fault := writeJSON(v)
	if fault != nil {
		return value.Undefined, fault
	}
	data, err := jsontext.Parse(json)
	if err != nil {
		return value.Undefined, &jsonFault{problem: "cannot be read as JSON"}
	}
	return data, nil
}
