package explore

import (
	"slices"
	"strings"
)

// NeedsYes reports whether a use might change something, as far as the page tells. Under Ask such a use waits for a person.
func NeedsYes(u Use) bool {
	c := u.Control
	if u.AcceptsDialog || u.ClicksLink || slices.ContainsFunc(u.Fields, func(f Field) bool { return !f.Control.isSearchField() }) {
		return true
	}
	switch {
	case u.Gesture == "scroll" || u.Gesture == "hover":
		return false
	case c == nil:
		return hasVerb(u.Address) || hasToken(u.Address, u.Known)
	case u.Gesture == "click":
		focusesSearch := c.takesText() && c.isSearchField()
		return !FollowedByAddress(*c) && !c.onlyOpens() && !c.sendsSearch() && !focusesSearch
	case u.Gesture == "press":
		return !c.isSearchField() || !u.Input.Is("Enter")
	case u.Gesture == "type" || u.Gesture == "select" || u.Gesture == "check":
		return !c.isSearchField()
	}
	return true
}

// FollowedByAddress reports whether a click on a link is replaced by a visit to its address, so that no handler of its own runs.
func FollowedByAddress(c Control) bool {
	href := strings.TrimSpace(c.Href)
	leadsNowhere := href == "" || href == "#" || href == "#!" || href == "#0"
	opensInPlace := strings.HasPrefix(href, "#") && c.saysItOpens()
	return c.SameOrigin && isWebAddress(c.Address) && !leadsNowhere && !opensInPlace && c.isPlain()
}

func (c *Control) isPlain() bool {
	return len(c.Marks) == 0 && !hasVerb(c.Address) && !hasToken(c.Address, true)
}

func (c *Control) saysItOpens() bool {
	hasList := slices.Contains([]string{"true", "menu", "listbox", "tree", "grid"}, c.Popup)
	switch {
	case c.Role == "tab" || c.Tag == "summary":
		return true
	case c.Popup == "dialog":
		return false
	}
	return (hasList || c.Expands) && slices.Contains([]string{"button", "link", "combobox", "menuitem", "treeitem"}, c.Role)
}

// onlyOpens is true of a tab, a menu's button and a disclosure that give no sign of doing more. A tab's name is a heading, so a verb in it is no sign.
func (c *Control) onlyOpens() bool {
	leaves := isWebAddress(c.Address) && !c.SameOrigin
	return c.saysItOpens() && !c.Submits && c.Type != "reset" && !leaves && len(c.Marks) == 0 && !c.leadsToRisk() && (c.Role == "tab" || !namesChange(c.Name))
}

// leadsToRisk leaves out what a link to a part of this page repeats of the page's own address.
func (c *Control) leadsToRisk() bool {
	address := c.Address
	if strings.HasPrefix(c.Href, "#") {
		address = c.Href
	}
	return hasVerb(address) || hasToken(address, true)
}

func (c *Control) inSearchForm() bool {
	f := c.Form
	return len(c.Marks) == 0 && (f == nil || f.Method == "get" && f.SameOrigin && !hasVerb(f.Address))
}

func (c *Control) takesText() bool {
	return c.Role == "searchbox" || c.Role == "textbox" || c.Role == "combobox"
}

// isSearchField takes a search box with no form for a filter. Any other field needs a search around it.
func (c *Control) isSearchField() bool {
	inSearch := c.InSearch && (c.Form != nil || c.takesText()) || c.Form == nil && c.Role == "searchbox"
	isField := c.takesText() || c.Tag == "select" || c.Tag == "input" && !slices.Contains([]string{"file", "button", "submit", "image", "reset"}, c.Type)
	return inSearch && isField && !c.Secret && c.inSearchForm() && (c.takesText() || !namesChange(c.Name))
}

func (c *Control) sendsSearch() bool {
	return c.InSearch && c.Submits && c.Form != nil && c.inSearchForm() && !namesChange(c.Name)
}
