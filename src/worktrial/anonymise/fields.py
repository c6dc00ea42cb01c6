"""What a field's name says of its value."""

import re
from functools import cache, lru_cache

from worktrial.anonymise.lexicon import folded, words

_ROLES = (
    "customer|user|passenger|contact|person|employee|member|client|patient|guest|recipient|sender|owner|author|assignee"
    "|reporter|requester|manager|travell?er|holder|cardholder|payee|beneficiary|attendee|approver|candidate|buyer|caller"
    "|tenant|landlord|resident|occupant|guarantor|student|pupil|teacher|guardian|spouse|applicant|borrower|claimant"
    "|insured|policyholder|subscriber|shopper|seller|payer|donor|visitor|participant|driver|rider|doctor|physician|nurse"
    "|technician|supervisor|reviewer|organi[sz]er|signer|signatory"
)
_HOLDERS = (
    "client|cliente|customer|user|usuario|utente|utilisateur|paciente|paziente|patient|patienten|socio|empleado|dipendente"
    "|funcionario|kunde|kunden|mitarbeiter|mitglieds?|benutzer|abonne|adherent|assure"
    "|abonad[oa]|assinante|asegurad[oa]|segurado|afiliad[oa]|inquilin[oa]|huesped|alumn[oa]|estudiante|titular|beneficiari[oa]"
    "|eleve|etudiant|lecteur|usager|locataire|membre|salarie|employe|mieter|versicherten|gast|schueler|leser|klant"
)
_IDS = "id|cod|code|codigo|codice|num|numero|nummer|nr|no|ref|identifiant|identificador"
_KINDS = {
    "given": r"(?:.*_)?(?:(?:first|given|middle|fore|nick|preferred)_?name|fname)|名|名字",
    "family": r"(?:.*_)?(?:(?:last|family|sur|maiden)_?name|lname)|姓|姓氏",
    "name": rf"(?:.*_)?(?:full|real|legal|{_ROLES})_?names?|name_on_card|.*姓名|联系人|收件人|收货人|负责人|申请人|持卡人|经办人",
    "maybe_name": r"name|display_?name",
    "customer": (
        rf"(?:.*_)?(?:{_ROLES}|cust|family|household|emp|staff|personnel|payroll|badge|membership|loyalty|frequent_?flyer)"
        r"_?(?:ids?|number|no|nr|num|ref|code)|account_?(?:number|no|num)"
        rf"|(?:{_IDS})_(?:d[eio]l?_)?(?:{_HOLDERS})|(?:{_HOLDERS})_?(?:{_IDS})"
    ),
    "role": rf"(?:.*_)?(?:{_ROLES}|people|staff|profile)s?|.*_by|assigned_to|客户|用户|员工|乘客|租客|租户|房东|业主|患者|学生|会员|司机",
    "handle": r"login|handle",
    "birthday": r"(?:.*_)?(?:dob|date_?of_?birth|birth_?(?:date|day)|born(?:_on)?)|生日|出生日期|出生年月日?",
    "phone": r"(?:.*_)?(?:phone|telephone|mobile|tel|cell|fax|msisdn)(?:_?(?:number|no|num))?s?|.*(?:电话|手机)(?:号码?)?",
    "email": r"(?:.*_)?e_?mail(?:_?address)?|.*邮箱|correo(?:_electronico)?|courriel|e_?mailadres(?:se)?",
    "street": r"(?!.*(?:ip|mac|mail|wallet|web|remote|server|bind|from|to|host)_?addr)(?:.*_)?(?:address|addr|street)(?:_?line)?_?\d?|line_?[12]|(?!.*(?:邮|ip)).*[地住]址",
    "postcode": r"(?:.*_)?(?:zip|zip_?code|post_?code|postal_?code)|邮编|邮政编码",
    "id": (
        r"(?:.*_)?(?:ssn|nino|passport|national_?id|tax_?id|social_?security|drivers?_?licen[cs]e|id_?card|bank_?account"
        r"|iban|card(?=_?n))(?:_?(?:number|no|num))?|身份证号?码?|护照号?码?|证件号码?|银行卡号|卡号"
    ),
    "secret": (
        r"(?:.*_)?(?:password|passwd|pwd|pass_?phrase|passcode|db_pass|secret|(?:seed|recovery)_phrase|(?:api|access|secret|private)_?key|cvv|cvc|pin)"
        r"|.*密码|密钥|口令"
    ),
    "cookie": r"(?:.*_)?cookies?",
    "thing": (
        r"(?:.*_)?(?:city|town|state|province|region|country|county|origin|destination|location|airport|station|site|branch"
        r"|product|item|brand|make|model|plan|tier|app|application|software|company|organi[sz]ation|vendor|supplier|carrier"
        r"|team|department|project|category|colou?r|hotel|venue|warehouse|store|stadt|ort|land|produkt|firma|ciudad|pais"
        r"|producto|empresa|ville|pays|produit)s?(?:_?name)?"
    ),
    "token": r"(?!.*(?:page|next|sync|idempotency|continuation)_)(?:.*_)?(?:token|authorization|sessionid|jsessionid|phpsessid)",
}
_KIND = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _KINDS.items()))


@lru_cache(maxsize=1 << 14)
def kind_of(field: str) -> str | None:
    if len(field) > 60:
        return None
    if field in ("username", "userName", "PWD", "OLDPWD"):
        return "handle" if field[0] == "u" else None
    plain = _plain(re.sub(r"(?<=[a-z])(?=[A-Z])", "_", field)).removesuffix("_c")
    if found := _KIND.fullmatch(plain):
        return found.lastgroup
    unnumbered = re.sub(r"^(?:numero|num|no|n)_(?:de_)?|_?(?:number|nummer|numero|no|nr|番号|号码?|번호)$", "", plain)
    return _labels().get(plain) or _labels().get(unnumbered)


def _plain(field: str) -> str:
    return re.sub(r"[\W_]+", "_", folded(field)).strip("_")


@cache
def _labels() -> dict[str, str]:
    """The labels of other languages. As a field's name, a few of them mean something else."""
    kinds = (
        "given",
        "family",
        "name",
        "maybe_name",
        "role",
        "phone",
        "birthday",
        "postcode",
        "street",
        "id",
        "customer",
    )
    labels = {_plain(label): kind for kind in kinds for label in words(f"label_{kind}")}
    labels |= dict.fromkeys(map(_plain, words("label_secret") | words("label_phrase")), "secret")
    for other in (
        "",
        "pass",
        "clave",
        "parola",
        "mnemonic",
        "callback",
        "credit_card",
        "debit_card",
        "reachable",
        "tarjeta",
    ):
        labels.pop(other, None)
    return labels
