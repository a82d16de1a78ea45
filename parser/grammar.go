package parser

import (
	"errors"
	"io"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// The grammar is LL(1) over classified tokens. Participle's cost is per token, so a run of atoms,
// indices or numbers reaches it as one token. Trailing commas do not reach it at all.

type declarationRule struct {
	Import       *importRule       `parser:"  @@"`
	Expect       *expectRule       `parser:"| @@"`
	Distribution *distributionRule `parser:"| Name Equals ( OpenBrace @@"`
	Expression   *expressionRule   `parser:"              | @@ ) | @@"`
}

type importRule struct {
	Path  lexer.Token `parser:"Import @Text"`
	Alias lexer.Token `parser:"( As @Name )?"`
}

type expectRule struct {
	Target   lexer.Token `parser:"Expect @Target"`
	Verb     lexer.Token `parser:"@Verb"`
	Sentence lexer.Token `parser:"@Text"`
}

type expressionRule struct {
	Terms []*termRule `parser:"@@ ( Dot @@ | @@ )*"`
}

type termRule struct {
	Atoms      lexer.Token       `parser:"  @Atoms"`
	Or         lexer.Token       `parser:"| ( @Or"`
	Subscript  *subscriptRule    `parser:"    ( OpenBrace @@ )?"`
	Choices    []*choiceRule     `parser:"    Open @@ ( Comma @@ )*"`
	Interleave lexer.Token       `parser:"  | @Interleave"`
	Order      *subscriptRule    `parser:"    ( OpenBrace @@ )?"`
	Arguments  []*expressionRule `parser:"    Open @@ ( Comma @@ )*"`
	Lock       lexer.Token       `parser:"  | @Lock?"`
	Body       *expressionRule   `parser:"    Open @@ )"`
	Close      lexer.Token       `parser:"  @Close"`
}

type choiceRule struct {
	Terms   []*termRule `parser:"@@ ( Dot @@ | @@ )*"`
	Weights lexer.Token `parser:"( Arrow @Numbers )?"`
}

type subscriptRule struct {
	Name         lexer.Token       `parser:"  @Name CloseBrace"`
	Distribution *distributionRule `parser:"| @@"`
}

type distributionRule struct {
	Entries []*entryRule `parser:"@@ ( Comma @@ )*"`
	Close   lexer.Token  `parser:"@CloseBrace"`
}

type entryRule struct {
	Indices         lexer.Token `parser:"( @Indices Arrow"`
	Perms           lexer.Token `parser:"| ( @Other Perms | @Perms ) Arrow"`
	PermFunction    lexer.Token `parser:"  @( Uniform | ExpMovPen )?"`
	Shuffles        lexer.Token `parser:"| @Shuffles Arrow"`
	ShuffleFunction lexer.Token `parser:"  @( Uniform | Proportional )? )"`
	Weights         lexer.Token `parser:"@Numbers"`
}

var grammar = sync.OnceValue(func() *participle.Parser[declarationRule] {
	return participle.MustBuild[declarationRule](participle.Lexer(terminals{}), participle.UseLookahead(0))
})

// terminals names the token kinds for participle. Its tokens come from an outlineFeed, never from text.
type terminals struct{}

func (terminals) Lex(string, io.Reader) (lexer.Lexer, error) { return nil, errors.ErrUnsupported }

func (terminals) Symbols() map[string]lexer.TokenType {
	symbols := map[string]lexer.TokenType{"EOF": lexer.EOF}
	for name, kind := range map[string]tokenKind{
		"Atoms": tokenWord, "Or": tokenOr, "Interleave": tokenInterleave, "Lock": tokenLock,
		"Open": tokenOpen, "Close": tokenClose, "OpenBrace": tokenOpenBrace, "CloseBrace": tokenCloseBrace,
		"Comma": tokenComma, "Equals": tokenEquals, "Dot": tokenDot, "Arrow": tokenArrow,
		"Name": tokenName, "Import": tokenImport, "As": tokenAs, "Expect": tokenExpect, "Verb": tokenVerb,
		"Text": tokenText, "Target": tokenTarget, "Indices": tokenIndex, "Numbers": tokenNumber,
		"Other": tokenOther, "Perms": tokenPerms, "Shuffles": tokenShuffles,
		"Uniform": tokenUniform, "ExpMovPen": tokenPermFunction, "Proportional": tokenShuffleFunction,
	} {
		symbols[name] = lexer.TokenType(kind)
	}
	return symbols
}
