package learn

import (
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/widl-lang/widl/analysis"
	"github.com/widl-lang/widl/internal/text/records"
	"github.com/widl-lang/widl/parser"
)

var seeds = flag.Int("seeds", 60, "how many random sets of examples to try")

type object = map[string]any

func read(name, text string) ([]*Example, error) {
	lines, err := records.NewReader(name, strings.NewReader(text))
	if err != nil {
		return nil, err
	}
	return ReadExamples(lines)
}

func mustRead(t *testing.T, objects ...object) []*Example {
	var lines strings.Builder
	for _, o := range objects {
		_ = json.NewEncoder(&lines).Encode(o)
	}
	examples, err := read("in.jsonl", lines.String())
	if err != nil {
		t.Fatal(err)
	}
	return examples
}

func mustLearn(t *testing.T, method Method, objects []object) (*Learner, *Library) {
	learner := NewLearner(mustRead(t, objects...))
	library, err := learner.Learn(t.Context(), Options{Method: method, Jobs: 2, Stage: func(string, int) func() { return func() {} }})
	if err != nil {
		t.Fatal(err)
	}
	return learner, library
}

// bikes never has a price beside lights. A tenth of its texts add a fact, and a tenth drop one.
func bikes() (all []object) {
	rng := rand.New(rand.NewPCG(21, 1))
	pick := func(words string) string { return strings.Split(words, ",")[rng.IntN(strings.Count(words, ",")+1)] }
	for i := range 400 {
		values := object{"model": fmt.Sprint(pick("Swift,Heron,Lark,Kite"), " ", 1+rng.IntN(9)), "kind": pick("tandem,cruiser,folding bike,tourer")}
		text := fmt.Sprintf("%s is a %s", values["model"], values["kind"])
		if town := pick("Leeds,York,Bath,Derby,Hull,Ely,Ripon,Wells,Truro"); rng.IntN(2) == 0 {
			values["maker"], text = object{"town": town}, text+" made in "+town
		}
		price := fmt.Sprint("$", 100+10*rng.IntN(40))
		switch text += "."; rng.IntN(3) {
		case 0:
			values["price"], text = price, text+" It costs "+price+"."
		case 1:
			values["lit"] = pick("y,n")
			text += map[any]string{"y": " It comes with lights.", "n": " It has no lights."}[values["lit"]]
		}
		if i%10 == 0 && values["lit"] == nil {
			text = strings.Replace(text, ".", " with lights.", 1)
		} else if i%10 == 1 {
			text, _, _ = strings.Cut(text, " It")
		}
		all = append(all, object{"values": values, "text": text})
	}
	return all
}

func TestNewValuesAndCombinationsSayEachFactOnce(t *testing.T) {
	learner, library := mustLearn(t, Fragments, bikes())
	values := object{"model": "Osprey", "kind": "e-bike", "maker": object{"town": "St Ives"}, "price": "£999", "lit": "n"}
	text, err := library.Say(t.Context(), values)
	if start := "Osprey is an e-bike made in St Ives. It "; err != nil || text != start+"costs £999 and has no lights." && text != start+"has no lights and costs £999." {
		t.Errorf("got %q, %v from\n%s", text, err, library.Source)
	}
	for mask := range 8 {
		some := object{"model": "Osprey", "kind": "e-bike"}
		for bit, key := range []string{"maker", "price", "lit"} {
			if mask>>bit&1 == 1 {
				some[key] = values[key]
			}
		}
		all, _, err := library.main.Say(t.Context(), some, 1000)
		if err != nil {
			t.Fatal(err)
		}
		for _, s := range all {
			for key, words := range map[string]string{"model": "Osprey", "kind": "e-bike", "maker": "St Ives", "price": "£999", "lit": "lights"} {
				if count := strings.Count(s.Prose, words); (count == 1) != (some[key] != nil) || count > 1 {
					t.Errorf("%v gives %q", some, s.Prose)
				}
			}
		}
	}
	values["lit"] = "maybe"
	if _, err := library.Say(t.Context(), values); err == nil || !strings.Contains(err.Error(), "maybe") || !strings.Contains(fmt.Sprint(learner.Notes), "do not copy lit") {
		t.Errorf("a value that was not taught gives %v, after the notes %q", err, learner.Notes)
	}
	if _, again := mustLearn(t, Fragments, bikes()); again.Source != library.Source || fmt.Sprint(again.Settings.Models) != fmt.Sprint(library.Settings.Models) {
		t.Error("the same examples gave another library")
	}
}

func TestTheJudgeFindsMissedWrongAndAddedFacts(t *testing.T) {
	learner := NewLearner(mustRead(t, bikes()...))
	e := mustRead(t, object{"values": object{"model": "Osprey", "kind": "trike", "lit": "n"}, "text": "x"})[0]
	for text, want := range map[string]string{
		"Osprey is a trike. It has no lights.":              "{[] [] 3}",
		"Osprey has no lights.":                             "{[kind] [] 3}",
		"Osprey is a trike. It comes with lights.":          "{[lit] [] 3}",
		"Osprey is a trike. It has no lights. It costs $5.": "{[] [price] 3}",
		"Osprey is a trike. Osprey has no lights.":          "{[] [model] 3}",
	} {
		if got := fmt.Sprint(learner.Judge(e, text)); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestMarksTeachWhatCountsCannot(t *testing.T) {
	examples := func(first, second object) []object {
		first["values"], second["values"] = object{"who": "Zoë", "tier": 1}, object{"who": "Bo", "tier": 2}
		return []object{first, second}
	}
	for _, marked := range [][]object{
		examples(object{"text": "Zoë [is a new member](tier)."}, object{"text": "Bo [is an old friend](tier)."}),
		examples(object{"text": "Zoë is a new member.", "spans": []object{{"name": "tier", "start": 4, "end": 19}}}, object{"text": "Bo [is an old friend](tier)."}),
	} {
		_, library := mustLearn(t, Fragments, marked)
		if text, err := library.Say(t.Context(), object{"who": "Cy", "tier": 1}); text != "Cy is a new member." {
			t.Errorf("got %q, %v from\n%s", text, err, library.Source)
		}
	}
	learner, _ := mustLearn(t, Fragments, examples(object{"text": "Zoë is a new member."}, object{"text": "Bo is an old friend."}))
	if !strings.Contains(fmt.Sprint(learner.Notes), "no text seems to say tier") {
		t.Errorf("the notes are %q", learner.Notes)
	}
}

func TestAKeyThatChoosesTheKindOfSentence(t *testing.T) {
	var all []object
	for city := range strings.FieldsSeq("Oslo Rome Lima Bern Riga") {
		all = append(all,
			object{"values": object{"act": "offer", "city": city, "days": []string{"Monday", "Friday"}}, "text": "We fly to " + city + " on Monday and Friday."},
			object{"values": object{"act": "bye"}, "text": "Thank you. Goodbye!"})
	}
	for _, method := range []Method{Fragments, Voting} {
		_, library := mustLearn(t, method, all)
		for want, values := range map[string]object{
			"We fly to Kyiv on Tuesday, Wednesday and Sunday.": {"act": "offer", "city": "Kyiv", "days": []string{"Tuesday", "Wednesday", "Sunday"}},
			"Thank you. Goodbye!":                              {"act": "bye"},
		} {
			if text, err := library.Say(t.Context(), values); text != want {
				t.Errorf("%s gives %q, %v from\n%s", method, text, err, library.Source)
			}
		}
	}
}

func TestVotingFollowsItsFormula(t *testing.T) {
	v := votes{table: map[string]counter[string]{"k=v": {"a b c": 0.3, "b c d": 0.3, "c d e": 0.01, "x y z": 0.35}}, corpus: &corpus{}}
	// log10(0.3) + 2/10 is above log10(0.35) + 1/10, and a third trigram of 0.01 costs more than its 1/10.
	if got := v.vote(map[string]string{"k": "v"}); !slices.Equal(got, []string{"a", "b", "c", "d"}) {
		t.Errorf("got %q", got)
	}
}

func TestFaultsNameTheirLine(t *testing.T) {
	const good = `{"values": {"a": "x"}, "text": "x"}` + "\n"
	for text, want := range map[string]string{
		good + `{"values": {"a": "x"}}`:                                                            "in:2: the example has no text",
		good + `{"a": "x", "text": "x"}`:                                                           "in:2: an example is an object such as",
		good + `{"values": {"a b": 1}, "text": "x"}`:                                               `in:2: "a b" cannot be the name of an input`,
		good + `{"values": {"a": true}, "text": "x"}`:                                              "in:2: a is a flag here, and a text above",
		good + `{"values": {"b": [{"c": 1}]}, "text": "x"}`:                                        "in:2: b is a list of records",
		good + `{"values": {"a": 1}, "text": "é", "spans": [{"name": "a", "start": 0, "end": 2}]}`: `in:2: the span of "a"`,
		"a,b\nx,y\n":          "in:1: expected JSON Lines",
		"a,a.b,text\nx,y,z\n": `in:2: the column "a.b" clashes`,
		"":                    "in has no examples",
	} {
		if _, err := read("in", text); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q gives %v, want %q", text, err, want)
		}
	}
}

func TestAnyExamplesGiveASoundLibrary(t *testing.T) {
	words := strings.Fields(`it is a an the has near and that , . . ? " ( $x # eps or( -> if[ other: <s> nice place runs 北京 ] \ expect`)
	for seed := range *seeds {
		rng := rand.New(rand.NewPCG(21, uint64(seed)))
		pool := []any{"Ana", "eps", "other", "a \"b\"", "x: y", "$z", 3, "dont_care", "?"}
		var all []object
		for range 1 + rng.IntN(40) {
			values, text := object{}, []string{}
			for _, key := range []string{"main", "item", "kind", "flag", "list", "record"}[:1+seed%6] {
				value := pool[rng.IntN(2+seed%8)]
				if rng.IntN(5) <= seed%3-1 {
					continue
				}
				values[key] = map[string]any{"flag": rng.IntN(2) == 0, "list": []any{value}, "record": object{"item": value}}[key]
				if values[key] == nil {
					values[key] = value
				}
				if text = append(text, fmt.Sprint(value)); rng.IntN(3) == 0 {
					text[len(text)-1] = "[" + words[rng.IntN(9)] + "](" + key + ")"
				}
				for range rng.IntN(4) {
					text = append(text, words[rng.IntN(min(len(words), 9+seed%40))])
				}
			}
			all = append(all, object{"values": values, "text": strings.Join(append(text, "ok"), " ")})
		}
		if len(NewLearner(mustRead(t, all...)).keys) == 0 {
			continue
		}
		_, library := mustLearn(t, []Method{Fragments, Fragments, Voting}[seed%7%3], all)
		file, _ := new(analysis.Checker).Check("", func(string) (*parser.File, error) { return parser.Parse(library.Source), nil })
		for _, d := range file.Diagnostics {
			if d.Severity != analysis.Hint {
				t.Fatalf("seed %d: %s, at %.80q in\n%s", seed, d.Message, library.Source[d.Span.Start:], library.Source)
			}
		}
		for _, example := range all {
			if _, err := library.Say(t.Context(), example["values"].(object)); err != nil {
				t.Fatalf("seed %d: %v gives %v from\n%s", seed, example, err, library.Source)
			}
		}
	}
}

func TestNoExamplesValueIsSaidOfOthers(t *testing.T) {
	names, cities := strings.Fields("Ana Bo Cy Dee Eve Finn Gus"), strings.Fields("Oslo Lima Bern Cairo Quito Kyoto Perth York Bath Hull Ely")
	for _, c := range []struct {
		// example gives the values besides name, and the text after it.
		example    func(i int) (object, string)
		values     object
		want, note string
	}{
		{func(i int) (object, string) {
			return object{"high": 20 + i%9, "wind": 20 + i%4}, fmt.Sprintf("has a high of %d°C. Winds will reach %d km/h.", 20+i%9, 20+i%4)
		}, object{"high": -3, "wind": 7}, "Zoe has a high of -3°C. Winds will reach 7 km/h.", ""},
		{func(i int) (object, string) {
			to, via := cities[i%11], cities[i%5]
			return object{"to": to, "via": via}, "flies to " + to + " via " + via + "."
		}, object{"to": "Riga", "via": "Rome"}, "Zoe flies to Riga via Rome.", ""},
		{func(i int) (object, string) { return object{"debt": i + 1}, fmt.Sprintf("owes $%d.", i+1) }, object{"debt": 7.25}, "Zoe owes $7.25.", ""},
		{func(i int) (object, string) {
			return object{"to": []string{cities[i%11], cities[(i+1)%11]}}, "flies to " + cities[i%11] + " or " + cities[(i+1)%11] + "."
		}, object{"to": []string{"Riga", "Rome"}}, "Zoe flies to Riga or Rome.", ""},
		{func(i int) (object, string) {
			return object{"paid": i%2 == 0}, []string{"has paid us.", "has not paid us."}[i%2]
		}, object{"paid": true}, "Zoe has paid us.", ""},
		{func(i int) (object, string) {
			return object{"day": fmt.Sprint("2024-03-", 10+i%20)}, fmt.Sprintf("comes on March %d.", 10+i%20)
		}, object{"day": "2025-07-04"}, "The name is Zoe.", "no value gives words such as 1"},
		{func(i int) (object, string) {
			return object{"age": 20 + i}, fmt.Sprintf("is a member. %s is %d years old.", []string{"He", "She"}[i%7%2], 20+i)
		}, object{"age": 9}, "Zoe is a member. The age is 9.", "such as he, she"},
		{func(i int) (object, string) {
			return object{"for": 3 + i%3, "against": i % 2}, fmt.Sprintf("won %d-%d.", 3+i%3, i%2)
		}, object{"for": 3, "against": 1}, "", "such as 3-0"},
	} {
		var all []object
		for i := range 40 {
			values, text := c.example(i)
			values["name"] = names[i%7]
			all = append(all, object{"values": values, "text": names[i%7] + " " + text})
		}
		learner, library := mustLearn(t, Fragments, all)
		c.values["name"] = "Zoe"
		if text, err := library.Say(t.Context(), c.values); c.want != "" && text != c.want || strings.Contains(text, "won") || !strings.Contains(fmt.Sprint(learner.Notes), c.note) {
			t.Errorf("got %q, %v, want %q, after the notes %q, from\n%s", text, err, c.want, learner.Notes, library.Source)
		}
	}
}
