package outline

import (
	"cmp"
	"slices"
	"strings"

	"footfall/core/base/secrecy"
)

// hintOf goes by what a developer called the control, or the icon in it.
func hintOf(n *node) (hint string) {
	if isFieldRole(n.role) {
		return squash(n.get("name"))
	}
	n.each(func(at *node) bool {
		if hint == "" && at.attributes != "" {
			hint = cmp.Or(ownLabel(at), at.get("title"), at.get("data-icon"), at.get("data-testid"), fileName(at.get(":icon")), iconClass(at.get("class")))
		}
		return hint == ""
	})
	if hint == "" && n.role != "link" {
		hint = cmp.Or(n.get("name"), chosenClasses(n.get("class")))
	}
	return squash(hint)
}

func fileName(address string) string {
	if strings.HasPrefix(address, "data:") || strings.HasPrefix(address, "blob:") {
		return ""
	}
	address, _, _ = strings.Cut(address, "?")
	name := address[strings.LastIndexAny(address, "/#")+1:]
	if secrecy.LooksRandom(name) {
		return ""
	}
	return name
}

var (
	iconSets = []string{"fa-", "bi-", "icon-", "glyphicon-", "mdi-", "ti-", "lucide-", "octicon-", "pi-", "ri-", "ph-"}
	// styleWords say how a thing looks, and not what it is for.
	styleWords = strings.Fields("solid regular light fw lg sm xs md only btn button icon root primary secondary default css active flex")
)

func iconClass(classes string) string {
	for class := range strings.FieldsSeq(classes) {
		for _, set := range iconSets {
			if name, isIcon := strings.CutPrefix(class, set); isIcon && !slices.Contains(styleWords, name) && len(name) > 0 && name[0] > '9' {
				return name
			}
		}
	}
	return ""
}

// chosenClasses gives the first classes that a person may have chosen.
func chosenClasses(classes string) string {
	kept := slices.DeleteFunc(strings.Fields(classes), func(class string) bool {
		return strings.ContainsAny(class, "0123456789:[") || slices.Contains(styleWords, class)
	})
	return strings.Join(kept[:min(len(kept), 2)], " ")
}
