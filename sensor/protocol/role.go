package protocol

import (
	"slices"
	"strings"

	"footfall/core/base/text"
)

// Role returns the element's ARIA role, or "" if it has none that a person can act on.
func (e *Element) Role() string {
	if tokens := strings.FieldsFunc(e.RoleAttribute, text.IsSpace); len(tokens) > 0 {
		return strings.ToLower(tokens[0])
	}
	switch tag := strings.ToLower(e.Tag); {
	case tag == "button" || tag == "dialog":
		return tag
	case tag == "a" && e.HasHref:
		return "link"
	case tag == "input":
		return InputRole(e.inputType())
	case tag == "textarea":
		return "textbox"
	case tag == "select" && (e.Multiple || text.ToNumber(e.Size) > 1):
		return "listbox"
	case tag == "select":
		return "combobox"
	}
	return ""
}

// inputRoles gives the types of input that are not a "textbox". Some have no role.
var inputRoles = [...][2]string{
	{"button", "button"}, {"submit", "button"}, {"reset", "button"}, {"image", "button"}, {"checkbox", "checkbox"}, {"radio", "radio"},
	{"search", "searchbox"}, {"number", "spinbutton"}, {"range", "slider"}, {"hidden", ""}, {"password", ""}, {"color", ""}, {"file", ""},
}

// InputRole gives the role of an input of some type, or "" if that has none.
func InputRole(inputType string) string {
	for _, row := range &inputRoles {
		if row[0] == inputType {
			return row[1]
		}
	}
	return "textbox"
}

// NativeRole says that the elements with some tags have a role, if they also match some CSS.
type NativeRole struct {
	Role  string `json:"role"`
	Tags  string `json:"tags"`
	Where string `json:"where"`
}

const (
	inSection    = ":is(article,aside,main,nav,section,[role=article],[role=complementary],[role=main],[role=navigation]) *"
	listed       = `:is([multiple],[size]:not([size=""],[size="0"],[size="1"]))`
	headsItsRow  = ":is([scope^=row i],tr:has(>td:not(:empty))>:not([scope^=col i]))"
	hasNoTextbox = "[type=button],[type=submit],[type=reset],[type=image],[type=checkbox],[type=radio],[type=search],[type=number]," +
		"[type=range],[type=hidden],[type=color],[type=file]"
)

// nativeRoles gives the roles that a locator can ask for, as Chromium's accessibility tree has them. An element may have a second,
// plainer one: a date field is a textbox too, and a grid's cell a cell. Roles with capitals are Chromium's own, where ARIA has none.
var nativeRoles = []NativeRole{
	{"button", "button", ""}, {"button", "input", ":is([type=button],[type=submit],[type=reset],[type=image],[type=file])"},
	{"link", "a,area", "[*|href]"}, {"textbox", "textarea", ""}, {"textbox", "input", ":not(" + hasNoTextbox + ")"},
	{"checkbox", "input", "[type=checkbox]"}, {"radio", "input", "[type=radio]"}, {"searchbox", "input", "[type=search]"},
	{"spinbutton", "input", "[type=number]"}, {"slider", "input", "[type=range]"}, {"option", "option", ""},
	{"listbox", "select", listed}, {"listbox", "datalist", ""}, {"combobox", "select", ":not(" + listed + ")"},
	{"combobox", "input", "[list]:is([type=search],[type=number],:not(" + hasNoTextbox + "))"},
	{"ColorWell", "input", "[type=color]"}, {"Date", "input", "[type=date]"}, {"InputTime", "input", "[type=time]"},
	{"DateTime", "input", ":is([type=datetime-local],[type=month],[type=week])"}, {"DisclosureTriangle", "summary", ""},
	{"progressbar", "progress", ""}, {"meter", "meter", ""}, {"status", "output", ""}, {"dialog", "dialog", ""},

	{"main", "main", ""}, {"navigation", "nav", ""}, {"search", "search", ""}, {"form", "form", ""}, {"region", "section", ""},
	{"article", "article", ""}, {"complementary", "aside", ""}, {"group", "fieldset,details,optgroup,address,hgroup", ""},
	{"banner", "header", ":not(" + inSection + ")"}, {"sectionheader", "header", ":is(" + inSection + ")"},
	{"contentinfo", "footer", ":not(" + inSection + ")"}, {"sectionfooter", "footer", ":is(" + inSection + ")"},

	{"table", "table", ""}, {"caption", "caption", ""}, {"rowgroup", "thead,tbody,tfoot", ""}, {"row", "tr", ""}, {"cell", "td", ""},
	{"gridcell", "td", ":is(:is([role=grid],[role=treegrid]) *)"},
	{"rowheader", "th", headsItsRow}, {"columnheader", "th", ":not([scope^=row i],tbody>tr:not(:first-child)>" + headsItsRow + ")"},

	{"heading", "h1,h2,h3,h4,h5,h6", ""}, {"list", "ul,ol,menu", ""}, {"listitem", "li", ""}, {"term", "dt,dfn", ""}, {"definition", "dd", ""},
	{"img", "img,svg", ""}, {"figure", "figure", ""}, {"separator", "hr", ""}, {"paragraph", "p", ""}, {"blockquote", "blockquote", ""},
	{"code", "code", ""}, {"emphasis", "em", ""}, {"strong", "strong", ""}, {"mark", "mark", ""}, {"time", "time", ""}, {"math", "math", ""},
	{"deletion", "del,s", ""}, {"insertion", "ins", ""}, {"subscript", "sub", ""}, {"superscript", "sup", ""},
}

// otherRoles lists the roles that only an attribute gives.
const otherRoles = "alert alertdialog application comment document feed generic grid log marquee menu menubar menuitem menuitemcheckbox " +
	"menuitemradio none note radiogroup scrollbar suggestion switch tab tablist tabpanel timer toolbar tooltip tree treegrid treeitem"

// hasRole takes own, which is what Role gave. A stand-in cannot be tried against CSS, and has the roles that its tag alone gives.
func (e *Element) hasRole(own, role string) bool {
	if own == role || e.Ref != 0 {
		return own == role || slices.Contains(e.Roles, role)
	}
	return own == "" && slices.ContainsFunc(nativeRoles, func(r NativeRole) bool {
		return r.Role == role && r.Where == "" && slices.ContainsFunc(strings.Split(r.Tags, ","), e.Is)
	})
}
