package llama

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"path/filepath"
	"slices"
)

// ConfigFile marks the folder of a model.
const ConfigFile = "config.json"

// A Config holds what matters of config.json.
type Config struct {
	Family         string   `json:"model_type"`
	Architectures  []string `json:"architectures"`
	Vocabulary     int      `json:"vocab_size"`
	Width          int      `json:"hidden_size"`
	FeedForward    int      `json:"intermediate_size"`
	Layers         int      `json:"num_hidden_layers"`
	Heads          int      `json:"num_attention_heads"`
	KeyHeads       int      `json:"num_key_value_heads"`
	HeadWidth      int      `json:"head_dim"`
	Positions      int      `json:"max_position_embeddings"`
	Epsilon        float32  `json:"rms_norm_eps"`
	Activation     string   `json:"hidden_act"`
	TiesEmbeddings bool     `json:"tie_word_embeddings"`
	AttentionBias  bool     `json:"attention_bias"`
	MLPBias        bool     `json:"mlp_bias"`
	Begin          tokenIDs `json:"bos_token_id"`
	End            tokenIDs `json:"eos_token_id"`
	// Version 5 of transformers writes Rope in place of the other two.
	Rope        *rope   `json:"rope_parameters"`
	RopeScaling *rope   `json:"rope_scaling"`
	RopeTheta   float64 `json:"rope_theta"`

	frequencies []float64
}

// tokenIDs are written as a list, or as one number.
type tokenIDs []int32

func (t *tokenIDs) UnmarshalJSON(text []byte) error {
	if text[0] != '[' && text[0] != 'n' {
		text = slices.Concat([]byte("["), text, []byte("]"))
	}
	return json.Unmarshal(text, (*[]int32)(t))
}

// A rope describes rotary position embeddings.
type rope struct {
	Type      string  `json:"rope_type"`
	OlderType string  `json:"type"`
	Theta     float64 `json:"rope_theta"`
	Factor    float64 `json:"factor"`
	Low       float64 `json:"low_freq_factor"`
	High      float64 `json:"high_freq_factor"`
	Trained   float64 `json:"original_max_position_embeddings"`
}

func readConfig(files fs.FS, folder string) (Config, error) {
	text, err := fs.ReadFile(files, filepath.Join(folder, ConfigFile))
	if err != nil {
		return Config{}, err
	}
	return ParseConfig(text)
}

// ParseConfig refuses, by name, whatever this package cannot run. Keys that are left out have the defaults of transformers.
func ParseConfig(text []byte) (Config, error) {
	c := Config{Positions: 2048, Epsilon: 1e-6, Activation: "silu", RopeTheta: 10000, Begin: tokenIDs{1}, End: tokenIDs{2}}
	err := json.Unmarshal(text, &c)
	switch {
	case c.Family != "" && c.Family != "llama":
		return c, fmt.Errorf("it is a %q model, and only the Llama family is supported", c.Family)
	case err != nil:
		return c, fmt.Errorf("%s is damaged: %w", ConfigFile, err)
	case c.Family == "":
		return c, fmt.Errorf("%s names no model_type, and only the Llama family is supported", ConfigFile)
	case len(c.Architectures) > 0 && !slices.Contains(c.Architectures, "LlamaForCausalLM"):
		return c, fmt.Errorf("it is a %q, and only LlamaForCausalLM is supported", c.Architectures[0])
	case c.Activation != "silu":
		return c, fmt.Errorf("its activation is %q, and only silu is supported", c.Activation)
	case c.AttentionBias || c.MLPBias:
		return c, errors.New("its layers have biases, which are not supported")
	}
	c.KeyHeads, c.HeadWidth = cmp.Or(c.KeyHeads, c.Heads), cmp.Or(c.HeadWidth, c.Width/max(c.Heads, 1))
	if len(c.Begin) == 0 {
		c.Begin = c.End
	}
	if !c.isSound() {
		return c, fmt.Errorf("%s is damaged: its sizes and token numbers do not fit together", ConfigFile)
	}
	return c, c.setFrequencies()
}

func (c *Config) isSound() bool {
	const mostSize, mostHeads = 1 << 22, 1 << 9
	for _, size := range []int{c.Vocabulary, c.Width, c.FeedForward, c.Layers, c.Heads, c.KeyHeads, c.HeadWidth} {
		if size < 1 || size > mostSize {
			return false
		}
	}
	isUnknown := func(token int32) bool { return token < 0 || int(token) >= c.Vocabulary }
	return c.Heads <= mostHeads && c.Heads%c.KeyHeads == 0 && (c.Width|c.FeedForward|c.HeadWidth)%2 == 0 && c.Positions > 1 &&
		len(c.Begin) > 0 && !isUnknown(c.Begin[0]) && !slices.ContainsFunc(c.End, isUnknown)
}

func (c *Config) setFrequencies() error {
	r := cmp.Or(c.RopeScaling, c.Rope, &rope{})
	kind := cmp.Or(r.Type, r.OlderType, "default")
	if kind != "default" && kind != "llama3" {
		return fmt.Errorf("its positions are scaled by %q, and only llama3 is supported", kind)
	}
	for i := 0; i < c.HeadWidth; i += 2 {
		frequency := math.Pow(cmp.Or(r.Theta, c.RopeTheta), -float64(i)/float64(c.HeadWidth))
		if kind == "llama3" {
			// Waves that are long beside the trained context are slowed, and short ones are kept.
			kept := min(max((r.Trained*frequency/(2*math.Pi)-r.Low)/(r.High-r.Low), 0), 1)
			frequency *= kept + (1-kept)/r.Factor
		}
		c.frequencies = append(c.frequencies, frequency)
	}
	return nil
}

func (c *Config) queryWidth() int { return c.Heads * c.HeadWidth }
func (c *Config) keyWidth() int   { return c.KeyHeads * c.HeadWidth }

// stateSize counts the floats that are cached for a token: a key and a value for each layer, then the last layer's output.
func (c *Config) stateSize() int { return 2*c.keyWidth()*c.Layers + c.Width }

// MostTokens is the longest prefix that the model reads.
func (c *Config) MostTokens() int { return min(c.Positions, cachedTokens/2) }
