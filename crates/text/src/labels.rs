//! The label sets of Universal Dependencies v2, the Penn Treebank and the sign tagger.

macro_rules! labels {
    ($(#[$doc:meta])* $name:ident: $($variant:ident = $text:literal,)*) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        pub enum $name {
            #[default]
            Unset,
            $($variant,)*
        }

        impl $name {
            pub fn name(self) -> &'static str {
                match self {
                    Self::Unset => "_",
                    $(Self::$variant => $text,)*
                }
            }

            pub fn named(name: &str) -> Option<Self> {
                match name {
                    "_" => Some(Self::Unset),
                    $($text => Some(Self::$variant),)*
                    _ => None,
                }
            }
        }
    };
}

labels! {
    /// A universal part of speech.
    Upos:
    Adj = "ADJ", Adp = "ADP", Adv = "ADV", Aux = "AUX", Cconj = "CCONJ", Det = "DET",
    Intj = "INTJ", Noun = "NOUN", Num = "NUM", Part = "PART", Pron = "PRON", Propn = "PROPN",
    Punct = "PUNCT", Sconj = "SCONJ", Sym = "SYM", Verb = "VERB", X = "X",
}

labels! {
    /// A Penn Treebank part of speech.
    Penn:
    Add = "ADD", Afx = "AFX", Cc = "CC", Cd = "CD", Dt = "DT", Ex = "EX", Fw = "FW", Gw = "GW",
    Hyph = "HYPH", In = "IN", Jj = "JJ", Jjr = "JJR", Jjs = "JJS", Ls = "LS", Md = "MD",
    Nfp = "NFP", Nn = "NN", Nnp = "NNP", Nnps = "NNPS", Nns = "NNS", Pdt = "PDT", Pos = "POS",
    Prp = "PRP", Rb = "RB", Rbr = "RBR", Rbs = "RBS", Rp = "RP", Sym = "SYM", To = "TO",
    Uh = "UH", Vb = "VB", Vbd = "VBD", Vbg = "VBG", Vbn = "VBN", Vbp = "VBP", Vbz = "VBZ",
    Wdt = "WDT", Wp = "WP", Wrb = "WRB", PrpPossessive = "PRP$", WpPossessive = "WP$",
    Currency = "$", Comma = ",", Stop = ".", Colon = ":", OpenQuote = "``", CloseQuote = "''",
    OpenBracket = "-LRB-", CloseBracket = "-RRB-",
}

labels! {
    /// A dependency relation, with the subtypes that the English treebanks use.
    Relation:
    Acl = "acl", AclRelcl = "acl:relcl", Advcl = "advcl", AdvclRelcl = "advcl:relcl",
    Advmod = "advmod", Amod = "amod", Appos = "appos", Aux = "aux", AuxPass = "aux:pass",
    Case = "case", Cc = "cc", CcPreconj = "cc:preconj", Ccomp = "ccomp", Clf = "clf",
    Compound = "compound", CompoundPrt = "compound:prt", Conj = "conj", Cop = "cop",
    Csubj = "csubj", CsubjOuter = "csubj:outer", CsubjPass = "csubj:pass", Dep = "dep",
    Det = "det", DetPredet = "det:predet", Discourse = "discourse", Dislocated = "dislocated",
    Expl = "expl", Fixed = "fixed", Flat = "flat", Goeswith = "goeswith", Iobj = "iobj",
    List = "list", Mark = "mark", Nmod = "nmod", NmodDesc = "nmod:desc", NmodPoss = "nmod:poss",
    NmodUnmarked = "nmod:unmarked", Nsubj = "nsubj", NsubjOuter = "nsubj:outer",
    NsubjPass = "nsubj:pass", Nummod = "nummod", Obj = "obj", Obl = "obl",
    OblAgent = "obl:agent", OblUnmarked = "obl:unmarked", Orphan = "orphan",
    Parataxis = "parataxis", Punct = "punct", Reparandum = "reparandum", Root = "root",
    Vocative = "vocative", Xcomp = "xcomp",
}

labels! {
    /// What a sign of syntactic complexity does (Evans 2020). `C` links conjoins, `SS` starts a
    /// subordinate constituent and `ES` ends one; the rest names the constituent.
    SignTag:
    Cev = "CEV", Cmv1 = "CMV1", Cmv2 = "CMV2", Cmv3 = "CMV3", Clv = "CLV", Cmn1 = "CMN1",
    Cmn2 = "CMN2", Cmn3 = "CMN3", Cmn4 = "CMN4", Cin = "CIN", Cln = "CLN", Cma1 = "CMA1",
    Cma2 = "CMA2", Cla = "CLA", Cpa = "CPA", CmAdv = "CMAdv", ClAdv = "CLAdv", Cmp = "CMP",
    Cmp2 = "CMP2", Clp = "CLP", Clq = "CLQ", SsEv = "SSEV", EsEv = "ESEV", SsMv = "SSMV",
    EsMv = "ESMV", SsMn = "SSMN", EsMn = "ESMN", SsMa = "SSMA", EsMa = "ESMA", SsMp = "SSMP",
    EsMp = "ESMP", SsMAdvP = "SSMAdvP", EsMAdvP = "ESMAdvP", SsMi = "SSMI", EsMi = "ESMI",
    SsCm = "SSCM", EsCm = "ESCM", Stq = "STQ", Combinatory = "COMBINATORY", Special = "SPECIAL",
    Help = "HELP",
}

impl Penn {
    /// Whether it is a verb with a tense.
    pub fn is_finite(self) -> bool {
        matches!(self, Self::Vbd | Self::Vbz | Self::Vbp | Self::Md)
    }

    pub fn is_verb(self) -> bool {
        self.is_finite() || matches!(self, Self::Vb | Self::Vbg | Self::Vbn)
    }

    pub fn is_noun(self) -> bool {
        matches!(self, Self::Nn | Self::Nns | Self::Nnp | Self::Nnps)
    }

    /// The commonest universal tag of the words that have this one.
    pub fn universal(self) -> Upos {
        use Penn::*;
        match self {
            Nn | Nns => Upos::Noun,
            Nnp | Nnps => Upos::Propn,
            Vb | Vbd | Vbg | Vbn | Vbp | Vbz => Upos::Verb,
            Md => Upos::Aux,
            Jj | Jjr | Jjs => Upos::Adj,
            Rb | Rbr | Rbs | Wrb => Upos::Adv,
            Prp | PrpPossessive | Wp | WpPossessive | Wdt | Ex => Upos::Pron,
            Dt | Pdt => Upos::Det,
            In | Rp => Upos::Adp,
            To | Pos => Upos::Part,
            Cc => Upos::Cconj,
            Cd => Upos::Num,
            Uh => Upos::Intj,
            Sym | Currency => Upos::Sym,
            Add | Afx | Fw | Gw | Ls | Unset => Upos::X,
            Comma | Stop | Colon | Hyph | Nfp | OpenQuote | CloseQuote | OpenBracket
            | CloseBracket => Upos::Punct,
        }
    }
}

impl Relation {
    /// The relation's name without its subtype.
    pub fn universal(self) -> &'static str {
        self.name().split_once(':').map_or(self.name(), |(universal, _)| universal)
    }
}
