"""Parses English with spaCy: a sentence on each line of standard input, and CoNLL-U on standard output.

spaCy's trees follow ClearNLP, in which prepositions and copulas are heads. They are turned into Universal Dependencies.
"""

import sys
from dataclasses import dataclass

import spacy
from spacy.tokens import Doc

RELATIONS = {
    "ROOT": "root", "dobj": "obj", "dative": "iobj", "nsubjpass": "nsubj:pass", "csubjpass": "csubj:pass", "auxpass": "aux:pass",
    "relcl": "acl:relcl", "poss": "nmod:poss", "neg": "advmod", "npadvmod": "obl:unmarked", "prt": "compound:prt",
    "predet": "det:predet", "preconj": "cc:preconj", "quantmod": "advmod", "oprd": "xcomp", "acomp": "xcomp", "attr": "xcomp",
    "intj": "discourse", "meta": "dep", "pobj": "obl", "pcomp": "advcl",
}  # fmt: skip

FEATURES = {
    "NN": "Number=Sing", "NNP": "Number=Sing", "NNS": "Number=Plur", "NNPS": "Number=Plur",
    "VB": "VerbForm=Inf", "VBD": "Tense=Past|VerbForm=Fin", "VBG": "VerbForm=Ger", "VBN": "Tense=Past|VerbForm=Part",
    "VBP": "Tense=Pres|VerbForm=Fin", "VBZ": "Number=Sing|Person=3|Tense=Pres|VerbForm=Fin", "MD": "VerbForm=Fin",
    "JJR": "Degree=Cmp", "JJS": "Degree=Sup", "RBR": "Degree=Cmp", "RBS": "Degree=Sup",
    "WDT": "PronType=Int", "WP": "PronType=Int", "WP$": "PronType=Int", "WRB": "PronType=Int",
}  # fmt: skip

REFLEXIVES = {
    "himself": "Number=Sing|Person=3|Reflex=Yes", "herself": "Number=Sing|Person=3|Reflex=Yes",
    "itself": "Number=Sing|Person=3|Reflex=Yes", "themselves": "Number=Plur|Person=3|Reflex=Yes",
}  # fmt: skip

NOMINALS = {"NOUN", "PROPN", "PRON", "NUM", "SYM", "DET"}


@dataclass
class Word:
    form: str
    lemma: str
    tag: str
    penn_tag: str
    head: int  # -1 for the root
    relation: str
    joined: bool


class Tree:
    def __init__(self, doc: Doc) -> None:
        self.words = [
            Word(t.text, t.lemma_, t.pos_, t.tag_, -1 if t.head.i == t.i else t.head.i, t.dep_, not t.whitespace_) for t in doc
        ]

    def dependents(self, head: int, *relations: str) -> list[int]:
        return [i for i, w in enumerate(self.words) if w.head == head and (not relations or w.relation in relations)]

    def demote(self, function: int, content: int, relation: str) -> None:
        """Gives a function word's place and dependents to a content word."""
        old, new = self.words[function], self.words[content]
        for i in self.dependents(function):
            self.words[i].head = content
        new.head, new.relation = old.head, old.relation
        old.head, old.relation = content, relation

    def demote_copulas(self) -> None:
        for i, w in enumerate(self.words):
            if w.lemma != "be" or w.relation in ("aux", "auxpass"):
                continue
            places = [j for j in self.dependents(i, "obl") if j > i and self.dependents(j, "case")]
            predicates = self.dependents(i, "attr", "acomp")[-1:] or places[:1]
            if self.dependents(i, "expl"):
                for j in self.dependents(i, "attr"):
                    self.words[j].relation = "nsubj"
                w.tag = "VERB"
            elif predicates:
                self.demote(i, predicates[0], "cop")
                w.tag = "AUX"

    def demote_prepositions(self) -> None:
        for i, w in enumerate(self.words):
            objects = self.dependents(i, "pobj") or self.dependents(i, "pcomp")
            is_clause = bool(objects) and self.words[objects[0]].tag in ("VERB", "AUX")
            if w.relation == "nmod" and w.head > i:
                w.relation = "compound"
            elif w.relation in ("prep", "agent") or w.relation == "dative" and objects:
                under_noun = self.words[w.head].tag in NOMINALS
                if is_clause:
                    w.relation = "acl" if under_noun else "advcl"
                else:
                    w.relation = "obl:agent" if w.relation == "agent" else "nmod" if under_noun else "obl"
            if objects:
                self.demote(i, objects[0], "mark" if is_clause else "case")

    def flatten_lists(self) -> None:
        """Hangs every conjunct on the first, and each conjunction or comma on the conjunct after it."""
        for i, w in enumerate(self.words):
            if w.relation == "cc" or w.form == ",":
                later = [j for j in self.dependents(w.head) if j > i and self.words[j].relation not in ("cc", "punct")]
                if later and w.head < i and self.words[later[0]].relation == "conj":
                    w.head = later[0]
        for w in self.words:
            while w.relation == "conj" and self.words[w.head].relation == "conj":
                w.head = self.words[w.head].head

    def rows(self) -> str:
        lines = []
        for i, w in enumerate(self.words):
            relation = "mark" if w.penn_tag == "TO" and w.relation == "aux" else RELATIONS.get(w.relation, w.relation)
            misc = "SpaceAfter=No" if w.joined and i + 1 < len(self.words) else "_"
            features = REFLEXIVES.get(w.form.lower(), FEATURES.get(w.penn_tag, "_"))
            fields = [i + 1, w.form, w.lemma, w.tag, w.penn_tag, features, w.head + 1, relation, "_", misc]
            lines.append("\t".join(map(str, fields)) + "\n")
        return "".join(lines)


def main() -> None:
    parser = spacy.load("en_core_web_md", exclude=["ner"])
    for doc in parser.pipe((line.strip() for line in sys.stdin), batch_size=256):
        tree = Tree(doc)
        # Several roots mean several sentences, or a failed parse.
        if len(tree.dependents(-1)) == 1:
            tree.demote_prepositions()
            tree.demote_copulas()
            tree.flatten_lists()
            print(tree.rows())


if __name__ == "__main__":
    main()
