# What people call each kind of detail, in a sentence or as a field's name. `_` joins the words of a phrase. Letter case
# and accents do not count.

label_given: >-
  vorname rufname nombre_de_pila primer_nombre prénom primeiro_nome voornaam imię förnamn имя 名 名字 이름
label_family: >-
  nachname familienname geburtsname apellido apellidos apellido_paterno apellido_materno nom_de_famille nom_de_naissance
  cognome sobrenome apelido achternaam nazwisko efternamn soyad soyadı фамилия 姓 姓氏 苗字
label_name: >-
  kundenname kontoinhaber kontoinhaberin karteninhaber vollständiger_name nombre_completo nombre_y_apellidos titular
  nombre_cliente nombre_del_cliente nom_complet nom_du_client nom_client titulaire nome_completo nome_e_cognome nominativo
  intestatario imię_i_nazwisko ad_soyad фио 氏名 お名前 フリガナ 担当者 顧客名 名義 名義人 宛名 申請者 성명 고객명 담당자
label_maybe_name: nombre nom nome naam namn navn 名前
label_role: >-
  kunde kundin mitarbeiter mitarbeiterin ansprechpartner ansprechpartnerin bearbeiter sachbearbeiter empfänger absender
  mieter patientin gast cliente clienta empleado empleada usuario paciente pasajero huésped destinatario remitente
  solicitante responsable contacto inquilino employé salarié destinataire expéditeur demandeur locataire utilisateur
  passager dipendente utente funcionário klant medewerker klient клиент сотрудник

label_phone: >-
  phone telephone mobile cell cellphone tel fax landline whatsapp sms call_me call_him call_her call_us call_back callback
  ring_me text_me reach_me reach_him reach_her reachable reached_at reached_on my_number his_number her_number new_number
  contact_number direct_line dial telefon telefonnummer telefonisch rufnummer handy handynummer mobil mobilnummer
  festnetz festnetznummer durchwahl rückruf rückrufnummer erreichbar erreichen erreichst meine_nummer neue_nummer teléfono
  telf tlf tfno móvil celular cel llámame llámeme llamar llamarme llamarle llamarla llamarlo llame llamen llama_al mi_número
  nuevo_número portable joignable joindre appeler appelez rappeler rappelez mon_numéro son_numéro nouveau_numéro cellulare
  chiamami telefone telemóvel ligue ligar meu_número telefoon telefoonnummer mobiel telefonu komórka puhelin телефон
  телефона телефону 电话 電話 手机 手機 联系方式 联系号码 座机 致电 回电 拨打 携帯 連絡先 전화 휴대폰 핸드폰 연락처 هاتف الهاتف هاتفي फ़ोन फोन मोबाइल
  fone zap whats contato contacto liga ligar_para ligue_para liguem ligam telefone_fixo fixo fijo fixe fisso recapito
  chiamare chiamate chiamatemi chiamarmi richiamare richiamatemi richiamarmi chiama contattare contattarmi contattatemi
  raggiungibile reperibile mio_numero suo_numero nuovo_numero novo_número seu_número su_número número_novo número_nuevo
  llamad llamadme llamarnos localizable localizarme contactar contactarme contacter contactez appelle appelle-moi
  rappelle anrufen zurückrufen rufen ruf mob tlm ph
  chiami chiamarla chiamarlo

label_birthday: >-
  fecha_de_nac f._nac
  zur_welt geburt 生まれ 出生于 b-day
  born birth birthday birthdate dob d.o.b geboren geb geburtsdatum geburtstag nacimiento fecha_de_nacimiento
  fecha_nacimiento nacido nacida nací nació cumpleaños naissance date_de_naissance date_naissance né_le née_le nascita
  data_di_nascita nato_il nata_il nascimento data_de_nascimento nascido nascida nasci nasceu geboortedatum urodzenia
  data_urodzenia urodzony urodzona födelsedatum född doğum_tarihi рождения дата_рождения родился родилась 生日 出生 生于
  生年月日 誕生日 생년월일 생일
  nato nata nacida_el nacido_el aniversário compleanno nasc date_of_birth
  né_à née_à né_en née_en
  日生 号生 號生 年生 生れ 出世 生辰 birth_date bday jahrgang gebdatum geb.-datum cumple fdn
  f.n ddn anniversaire né née

label_postcode: >-
  zip zip_code postcode post_code postal_code plz postleitzahl código_postal c.p code_postal cep kod_pocztowy postnummer
  индекс 邮编 邮政编码 郵便番号 〒 우편번호

label_street: >-
  adresse anschrift straße strasse lieferadresse rechnungsadresse wohnadresse wohnort dirección domicilio calle rue
  adresse_postale adresse_de_livraison indirizzo endereço morada logradouro adres straat ulica adress адрес 住所 所在地 주소

label_id: >-
  passport ssn social_security driver's_license driver's_licence drivers_license driving_licence driver_license
  licence_number license_number national_id national_insurance ni_number nino nhs_number nhs_no medicare_number
  tax_id tax_number tax_file_number taxpayer_id itin utr_number sin_number id_card id_number identity_card identity_number
  aadhaar pan_number pps_number ppsn nric hkid emirates_id bank_account sort_code routing_number iban card_number
  credit_card debit_card licence_plate license_plate number_plate
  personalausweis personalausweisnummer ausweis ausweisnummer reisepass reisepassnummer passnummer steuer-id steuerid
  steuernummer steueridentifikationsnummer steuerliche_identifikationsnummer idnr sozialversicherungsnummer sv-nummer
  rentenversicherungsnummer versichertennummer krankenversichertennummer führerschein führerscheinnummer ahv kontonummer
  kreditkarte kreditkartennummer kartennummer kennzeichen
  dni nie nif curp rfc rut cuit cuil nss cédula pasaporte seguridad_social seguro_social documento_de_identidad clabe cbu
  tarjeta cuenta_bancaria licencia_de_conducir carné carnet
  passeport sécurité_sociale sécu nir numéro_fiscal carte_d'identité cni pièce_d'identité permis_de_conduire carte_vitale
  carte_bancaire numéro_de_carte rib immatriculation codice_fiscale passaporto carta_d'identità carta_di_credito patente
  cpf rg cnh passaporte cartão bsn burgerservicenummer paspoort paspoortnummer rijksregisternummer pesel paszport
  dowód_osobisty personnummer fødselsnummer cpr henkilötunnus kimlik паспорт паспорта снилс инн
  护照 護照 身份证 身分證 身份證 证件 卡号 银行卡 信用卡 社保 驾照 驾驶证 车牌 マイナンバー 個人番号 パスポート 旅券 免許証 保険証 年金番号 口座番号
  カード番号 クレジットカード 주민등록번호 주민번호 여권 운전면허 계좌 카드번호
  contribuinte cartão_de_cidadão cartão_do_cidadão número_de_utente nº_de_utente niss cnpj pis identidade
  carta_de_condução título_de_eleitor cartão_sus cns tessera_sanitaria partita_iva c.f cf documento carta_di_identità
  tarjeta_sanitaria tessera rentenversicherung steuer_id titre_de_séjour
  cc_nº

# A business's own number for a person. In English, any of `holder_of_id` before any of `word_for_id` is one too.
label_customer: >-
  acct 账号 kd.-nr vertragsnummer vertrags-nr loyalty_card 契約id 契約番号 合同号
  mrn medical_record_number frequent_flyer kundennummer kunden-nr kundennr kd-nr kdnr kunden-id kundenkonto
  personalnummer personal-nr mitarbeiternummer mitarbeiter-id mitgliedsnummer patientennummer patienten-id matrikelnummer
  versicherungsnummer policennummer mieternummer benutzer-id número_de_cliente nº_de_cliente n.º_de_cliente n°_de_cliente
  núm._de_cliente id_de_cliente id_del_cliente id_cliente código_de_cliente número_cliente número_de_empleado
  número_de_empleada id_de_empleado id_empleado número_de_socio número_de_socia número_de_afiliado número_de_afiliación
  número_de_paciente número_de_póliza número_de_cuenta id_de_usuario historia_clínica legajo matrícula numéro_client
  numéro_de_client n°_client n°_de_client identifiant_client id_client code_client référence_client compte_client
  numéro_d'adhérent numéro_d'abonné numéro_d'assuré numéro_d'allocataire numéro_de_compte numéro_de_patient matricule
  codice_cliente numero_cliente matricola número_do_cliente código_do_cliente klantnummer personeelsnummer lidnummer
  numer_klienta kundnummer müşteri_numarası номер_клиента табельный_номер 客户编号 客户号 客户id 客戶編號 会员号 会员卡号 会员编号
  会员id 會員編號 用户id 用户编号 员工编号 员工号 工号 学号 病历号 保单号 顧客番号 顧客id 顧客コード お客様番号 お客さま番号 会員番号 会員id 社員番号
  社員id 従業員番号 患者番号 学籍番号 診察券番号 ユーザーid 고객번호 고객_번호 회원번호 회원_번호 사번 사원번호
  dossier_client n_cliente
  會員號碼 會員卡號 客戶號碼 員工編號 学员编号 學號 会员号码 客户号码 生徒番号 証券番号 被保険者番号 利用者番号
holder_of_id: >-
  customer cust client user member membership employee emp staff personnel payroll badge worker patient student guest
  passenger tenant resident subscriber applicant candidate borrower claimant policyholder person driver donor loyalty
  account policy
word_for_id: id number no num nr ref reference code
# In the Romance languages the holder comes last, as in `código de cliente`.
romance_holder_of_id: >-
  contrat police póliza dossier expediente membre locataire salarié élève étudiant alumno estudiante inquilino afiliado
  cliente client socio paciente patient paziente usuario utilisateur utente utilizador empleado funcionário dipendente
  abonado abonné assinante associado adhérent assuré asegurado segurado assicurato beneficiário contrato conta conto
romance_word_for_id: id número nº n.º n° n. num código cód. codice cod. code identifiant identificador identificativo référence

label_secret: >-
  令牌
  safe_code key_code gate_code alarm_code lock_code entry_code lockbox_code unlock_code puk türcode alarmcode entsperrcode
  código_de_la_puerta código_de_la_alarma code_de_la_porte code_alarme code_porte 门禁码 解錠コード
  password passwd passcode pwd pw pass secret pin cvv cvc security_code access_code door_code recovery_code backup_code
  verification_code otp api_key access_key secret_key token passwort kennwort geheimzahl zugangscode sicherheitscode
  prüfnummer api-schlüssel contraseña clave mi_clave tu_clave su_clave nueva_clave clave_temporal clave_de_acceso clave_wifi
  clave_del_wifi nip código_de_seguridad código_de_acceso mot_de_passe mdp code_secret
  code_confidentiel code_d'accès digicode cryptogramme clé_api senha palavra-passe parola parola_d'ordine wachtwoord hasło
  heslo jelszó lösenord passord adgangskode salasana şifre şifrem şifresi kata_sandi mật_khẩu пароль пароля
  密码 密碼 口令 密钥 验证码 安全码 パスワード パスコード 暗証番号 セキュリティコード apiキー トークン 비밀번호 비번 암호 كلمة_المرور كلمة_السر पासवर्ड
  clave_de_api clave_api clave_de_la_api llave_api llave_de_api chave_de_api chave_api chave_da_api chave_de_acesso
  chave_secreta chiave_api chiave_di_accesso chiave_segreta clé_d'api clé_de_l'api clé_secrète clé_d'accès clé_wifi
  clé_wpa jeton apikey api-key zugangsschlüssel lizenzschlüssel wlan-schlüssel palavra_passe código_de_acesso
  código_de_segurança codice_di_accesso codice_di_sicurezza codice_segreto psw pswd session_cookie session-cookie
  sitzungscookie sitzungs-cookie cookie_de_sesión cookie_de_session cookie_de_sessão cookie_di_sessione
  phpsessid jsessionid cookie_value
  クッキー kennwörter zugangspasswort code_pin code_wifi wlan-code
# These mean much else, so only a long random value after one is a secret.
label_key: sessionid key cookie chave chiave clé llave schlüssel
label_phrase: >-
  passphrase pass_phrase pass-phrase secret_phrase recovery_phrase seed_phrase security_phrase mnemonic memorable_word
  security_answer passsatz kennsatz frase_de_contraseña frase_de_paso frase_secreta frase_de_acceso frase_de_seguridad
  frase_de_recuperación frase_clave phrase_de_passe phrase_secrète phrase_de_récupération frase-senha frase_segreta
  wachtzin парольная_фраза パスフレーズ 合言葉 密码短语 助记词
  frase-passe frase_passe frase_de_senha frase_de_acesso frase_de_segurança frase_de_recuperação frase_di_accesso
  frase_d'accesso frase_di_sicurezza frase_di_recupero frase_chiave frase-chave phrase_de_sécurité phrase_d'accès
  sicherheitsphrase merksatz passwortsatz
  秘密の言葉 秘密の質問の答え 密保答案 口令短语 密語 losung losungswort codewort merkwort
  sicherheitsantwort palabra_clave palabra_secreta respuesta_secreta
  réponse_secrète mot_secret secret_word secret_answer code_word

between_label_and_value: >-
  is was s it number no nr num id code plate my his her the now ist war lautet die der nummer es era el la numero n de mi su
  est le c mon e il o
  do da dele dela meu minha mio mia suo sua al ao au unter at on
  del dipendente cliente

# What stands between a password's label and its value.
joins_value: >-
  is was reads remains ist war lautet lautete heißt es era será sería fue est était sera c'est é è foi jest to är er on
  это now jetzt ahora maintenant désormais still
  resta rimane sarà fica ficou continua sigue reste bleibt ora adesso agora
# These join only where the sentence changes a password.
joins_new_value: to as auf zu a por en par para naar na

# The small words with which a pass phrase may open, and those before which it ends.
opens_phrase: >-
  the a an my our der die das ein eine mein meine el la los las un una mi le les une mon ma il lo i gli mio mia o os
  as um uma meu minha tres dos deux zwei one two
ends_phrase: >-
  and but if which because und aber falls y pero porque et mais si e ma perche mas so when though since until please
  btw thanks pls weil wenn oder bitte danke car quand donc merci svp cuando aunque gracias

# What is said of a password, or stands in its place in code, and is none.
no_secret: >-
  string str text none null nil true false boolean optional required empty blank hidden masked redacted missing unknown
  undefined invalid valid incorrect correct wrong right weak strong short long same different new old fine good bad ok
  okay secure insecure safe private personal secret confidential sensitive temporary mandatory necessary due set reset
  sent lost stolen forgotten broken gone ready active inactive simple complex unique case-sensitive example test default
  value hash here there below above important enough null self this input varchar bytes number integer object yes no
  falsch richtig korrekt abgelaufen gesperrt ungültig gültig neu alt weg sicher unsicher schwach geheim erforderlich leer
  vergessen geändert zurückgesetzt unbekannt incorrecta correcta incorrecto correcto errónea válida inválida nueva segura
  débil obligatoria necesaria temporal secreta incorrecte invalide valide faux expiré bloqué obligatoire requis faible
  oublié perdu temporaire errata sbagliata scaduta incorreta errada onjuist verlopen
  scaduto errato sbagliato corretta giusta nuova stessa uguale lunga debole obbligatoria correta nova mesma igual fraca
  longa expirada misma larga corta même longue courte lang kurz gleich dieselbe

# What has a number that is nobody's.
numbered_things: >-
  order invoice ticket tracking booking reservation serial sku isbn ean gtin upc model version build case parcel
  package shipment item product part article transaction payment receipt batch lot quote po ord inv rma flight error
  incident issue job run request trace commit hash checksum sha md5 revision seed port line page room total amount
  balance pedido factura reserva envio seguimiento albaran lote serie articulo producto incidencia vuelo importe
  commande facture colis suivi devis produit vol montant ordine fattura ending ends

# German joins these to the word for a number.
numbered_stems: >-
  bestell rechnung auftrag sendung artikel serien chargen vorgang buchung paket lieferschein ticket fehler betrag

# The same in Chinese and Japanese.
numbered_unspaced: >-
  订单 单号 发票 尾号 运单 型号 序列号 批号 版本 航班 工单 流水 訂單 注文 請求書 伝票 追跡 予約 型番 製造 商品 エラー チケット

# A clause with one of these says something about a password.
said_of_secret: >-
  not never no nor too very always still already again only just also now currently apparently probably definitely it
  you we they he she i written printed shown given taken chosen known kept stored being been getting going working
  least nicht nie kein keine zu sehr immer noch schon nur auch leider wieder mehr wohl ich sie wir es pas jamais trop
  toujours encore deja plus bien je vous nous il elle nunca muy demasiado siempre todavia ya tambien solo que se
  non nao troppo muito
