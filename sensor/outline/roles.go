package outline

import (
	"cmp"
	"strings"

	"footfall/sensor/protocol"
)

// clickable is the role of what only looks as if it could be used.
const clickable = "clickable"

func isFieldRole(role string) bool {
	switch role {
	case "textbox", "searchbox", "spinbutton", "slider", "combobox", "listbox", "checkbox", "radio", "switch", "radiogroup":
		return true
	}
	return false
}

func isControlRole(role string) bool {
	switch role {
	case "button", "link", "tab", "option", "treeitem", "menuitem", "menuitemcheckbox", "menuitemradio", "video", "audio":
		return true
	}
	return isFieldRole(role)
}

func isDialog(role string) bool { return role == "dialog" || role == "alertdialog" }

func isTable(role string) bool { return role == "table" || role == "grid" || role == "treegrid" }

func isCell(role string) bool {
	return role == "cell" || role == "gridcell" || role == "columnheader" || role == "rowheader"
}

func isRow(role string) bool { return role == "row" || role == "listitem" || role == "article" }

// isAside is true of the landmarks that stand around a page's own content.
func isAside(role string) bool {
	return role == "navigation" || role == "banner" || role == "contentinfo" || role == "complementary"
}

func isMessage(role string) bool { return role == "alert" || role == "status" }

func isStructure(role string) bool {
	return isDialog(role) || isTable(role) || isAside(role) || role == "main"
}

func roleOf(n *node) string {
	isFileInput := n.is("input") && n.get(":type") == "file"
	if stated := n.get("role"); stated != "" && !isFileInput {
		if strings.Trim(stated, "abcdefghijklmnopqrstuvwxyz") != "" {
			return "" // A role stands outside quotes, so it must be a plain word.
		}
		return stated
	}
	if n.has(":editable") {
		return "textbox"
	}
	switch n.text {
	case "a":
		if n.has("href") {
			return "link"
		}
	case "button", "summary":
		return "button"
	case "input":
		if isFileInput {
			return "button"
		}
		return cmp.Or(protocol.InputRole(n.get(":type")), "textbox")
	case "textarea":
		return "textbox"
	case "select":
		if n.has("multiple") || n.number("size") > 1 {
			return "listbox"
		}
		return "combobox"
	case "video", "audio":
		if n.has("controls") {
			return n.text
		}
	case "header", "footer":
		return edgeRole(n)
	case "h1", "h2", "h3", "h4", "h5", "h6":
		return "heading"
	case "dialog", "main", "form", "search", "table", "article", "img", "iframe":
		return n.text
	}
	return tagRoles[n.text]
}

var tagRoles = map[string]string{
	"nav": "navigation", "aside": "complementary", "section": "region", "fieldset": "group", "svg": "img", "frame": "iframe",
	"li": "listitem", "tr": "row", "td": "cell", "th": "columnheader", "progress": "progressbar", "meter": "progressbar", "output": "status",
}

// edgeRole is that of a header or a footer, which is a landmark only if it is the whole page's.
func edgeRole(n *node) string {
	isSection := func(at *node) bool { return isStructure(at.role) || isRow(at.role) || at.role == "region" }
	switch {
	case n.parent.nearest(isSection) != nil:
		return ""
	case n.is("header"):
		return "banner"
	}
	return "contentinfo"
}

// classify gives each element its role, and decides which are controls.
func classify(n *node, declared func(*node) bool, inControl bool) {
	n.role = roleOf(n)
	n.isControl = isControlRole(n.role) && !isStandIn(n)
	for child := n.first; child != nil; child = child.next {
		if child.isElement() {
			classify(child, declared, inControl || n.isControl && n.role != "listbox" && n.role != "treeitem")
			n.holdsControl = n.holdsControl || child.isControl || child.holdsControl
			n.holdsStructure = n.holdsStructure || child.holdsStructure || isStructure(child.role)
		}
	}
	n.digest()
	if !n.isControl && !inControl && n.has(":ref") && (looksClickable(n) || declared(n) && !n.holdsControl) {
		n.isControl = true
		if n.role != "row" && n.role != "heading" && !isCell(n.role) {
			n.role = clickable
		}
	}
}

// isStandIn is true of the input that a drawn control keeps out of sight, to be sent with its form.
func isStandIn(n *node) bool {
	return n.is("input") && n.says("aria-hidden") && n.number("tabindex") < 0
}

func looksClickable(n *node) bool {
	switch {
	case n.holdsStructure || isStructure(n.role) || isMessage(n.role) || n.is("body") || n.has(":labels") || isStandIn(n):
		return false
	case n.says("draggable"):
		return true
	case n.has(":pointer") || n.has("onclick"):
		return !n.holdsControl || !onlyWraps(n)
	case n.holdsControl || n.scrolling != "" || n.role == "tabpanel" || n.role == "region" || n.role == "heading" || n.is("pre"):
		return false
	}
	// A backdrop has a handler too, and the ends of a focus trap take the focus. Neither has anything in it.
	return (n.has(":handled") || n.has("tabindex") && n.number("tabindex") >= 0) && (n.first != nil || cmp.Or(n.get("aria-label"), n.get("title")) != "")
}

// onlyWraps reports whether an element has nothing to show but controls, or is one control with its label.
func onlyWraps(n *node) bool {
	hasWords := false
	n.each(func(at *node) bool {
		hasWords = hasWords || at.isText() && isWorded(at.text)
		return !hasWords && !at.isControl && !at.has(":labels")
	})
	return !hasWords
}
