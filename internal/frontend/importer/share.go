package importer

import (
	"fmt"
	"slices"
	"strings"
)

// shareJoins gives each large join that reads no input a rule, since a join within a template is listed again at every use.
func (r *rewriter) shareJoins() {
	const leastSize, mostNamed = 30, 3
	shared := map[string]*Rule{}
	for _, rule := range r.Rules {
		var share func(*Node) *Node
		share = func(n *Node) *Node {
			if n == nil || n.Kind != join || n == rule.Body || r.shape(n).size < leastSize || readsVariable(n) {
				return n.mapped(share)
			}
			var key strings.Builder
			var words []string
			file := r.SharedFile
			n.walk(func(within *Node) {
				fmt.Fprintf(&key, "%d %d %q %p %p %v,", within.Kind, len(within.Args), within.Text, within.Rule, within.Modifier, within.Weights)
				if within.Kind == Reference && within.Rule.File == rule.File || file == "" {
					file = rule.File
				}
				word := strings.TrimSpace(within.Text)
				if within.Kind == Reference {
					word = within.Rule.Name
				}
				if word != "" && !slices.Contains(words, word) && len(words) < mostNamed {
					words = append(words, word)
				}
			})
			if key.WriteString(file); shared[key.String()] == nil {
				shared[key.String()] = &Rule{Name: strings.Join(append(words, "joined"), " "), File: file, IsPrivate: true, Body: n}
				r.Rules = append(r.Rules, shared[key.String()])
			}
			return Use(shared[key.String()]).Commented(n.Comment)
		}
		rule.Body = share(rule.Body)
	}
}

func readsVariable(n *Node) (reads bool) {
	look := func(within *Node) { reads = reads || within.Kind == Input }
	n.walk(look)
	n.eachUsed(map[*Rule]bool{}, func(r *Rule) { r.Body.walk(look) })
	return reads
}
