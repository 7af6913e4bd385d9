"""What a node is, as far as its name says."""

import re
import unicodedata

from components.structure.skin import Role, Skin

# English, with the French and German that FlightGear's and builders' models often have.
_SIGNS: tuple[tuple[Role, str], ...] = (
    ("hidden", r"(prop|rotor)\w* ?(disc|disk|blur)|blurred|\bcollision|\bshadow\b"),
    ("elevon", r"elevon|ruddervator|taileron"),
    ("aileron", r"aileron|flaperon|\bail\b|querruder"),
    ("elevator", r"elevator|\belev\b|stabilator|profondeur|hoe?henruder"),
    ("rudder", r"rudder|seitenruder|\bdirection\b"),
    ("spoiler", r"spoiler|(air|speed) ?brake|aerofrein"),
    ("flap", r"flaps?\b|\bvolet|landeklappe"),
    ("propeller", r"propell?[aeo]r|\bprops?\b|airscrew|spinner|helice|rotor|\bblades?\b"),
    ("wheel", r"wheels?\b|\bt[iy]res?\b|\broue"),
)
_ONLY_NEAR_ONE = re.compile(
    r"servo|horn|hinge|mount|track|pedal|fairing|\bwell|door|\brods?\b|link|guard|pant|cover|"
    r"strut|stick|lever|handle|yoke|adapter|cowl|\b(with|without|no|and)\b"
)


def words_of(name: str) -> str:
    """In plain lower case, with a space wherever one word or number ends."""
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return " ".join(re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+", plain)).lower()


def role_by_name(name: str) -> Role:
    words = words_of(name)
    if _ONLY_NEAR_ONE.search(words):
        return "fixed"
    return next((role for role, sign in _SIGNS if re.search(sign, words)), "fixed")


def most_telling(names: list[str]) -> str:
    """The first that says what it is, since exporters wrap a named group round nameless shapes."""
    return next((name for name in names if role_by_name(name) != "fixed"), names[0])


def role_of(skin: Skin, name: str) -> Role:
    node = (skin.nodes or {}).get(name)
    return (node and node.role) or role_by_name(name)
