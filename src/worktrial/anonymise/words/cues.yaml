# The words around a name, which say that it is a person's or that it is not. `_` joins the words of a phrase.

titles: >-
  mr mrs ms miss mx dr prof professor doctor sir dame rev reverend madam nurse officer sgt herr herrn frau doktor dipl
  ing sr sra srta senor senora senorita don dona dra doctora lic licenciado licenciada ingeniero ingeniera profesor profesora
  monsieur madame mademoiselle mme mlle docteur maitre professeur sig signor signora signorina dott dottor dottore
  dottoressa ssa avv senhor senhora doutor doutora meneer mevrouw dhr mevr pan pani pana panem panu господин госпожа
  sigra geom ingegner avvocato avvocataionier geometra professore professoressa enga engenheiro engenheira

introductions: >-
  name_is name's names_are surname_is surname last_name first_name maiden_name goes_by call_me under_the_name the_name_of
  mein_name_ist heiße heisse nachname vorname auf_den_namen geborene me_llamo se_llama nombre_es apellido_es apellido
  a_nombre_de m'appelle s'appelle nom_est au_nom_de prenom nee mi_chiamo si_chiama nome_e me_chamo chamo_me se_chama naam_is
  ik_heet nazywam_sie na_imie jag_heter benim_adim зовут
  cognome_e a_nome_di intestato_a intestata_a em_nome_de no_nome_de nome_de sobrenome_e apelido_e chama_se
  heißt_jetzt

greetings: >-
  hi hello hey dear thanks thank_you thx cheers regards sincerely best_wishes yours morning afternoon congratulations congrats
  sorry attn attention hallo liebe lieber servus moin guten_tag guten_morgen danke dank gruß gruße gruss grusse grußen lg vg
  mfg hola estimado estimada querido querida gracias saludos saludo atentamente abrazo buenos_dias buenas_tardes bonjour
  bonsoir salut coucou cher chere merci cordialement amicalement bises ciao gentile caro cara grazie saluti buongiorno ola oi
  prezado prezada obrigado obrigada abracos atenciosamente beste hoi groeten groet bedankt czesc pozdrawiam hej merhaba привет
  здравствуйте уважаемый уважаемая спасибо уважением
  buonasera salve egregio egregia cordiali_saluti bom_dia boa_tarde boa_noite cumprimentos abraco valeu

roles: >-
  colleague colleagues coworker teammate manager boss supervisor assistant intern trainee apprentice director lead engineer
  developer designer analyst accountant lawyer solicitor attorney consultant contractor technician electrician plumber
  courier driver agent rep representative recruiter receptionist secretary customer client patient guest passenger tenant
  landlord landlady student pupil teacher tutor coach employee hire starter joiner applicant candidate owner holder
  cardholder policyholder claimant buyer seller recipient sender caller contact author reviewer approver assignee requester
  reporter user member friend neighbour neighbor roommate flatmate partner wife husband spouse fiance fiancee girlfriend
  boyfriend mother mum mom father dad son daughter brother sister aunt uncle cousin niece nephew grandmother grandma
  grandfather grandpa grandson granddaughter child baby dentist surgeon therapist pharmacist ceo cfo cto founder president
  kollege kollegen kollegin chef chefin vorgesetzte vorgesetzter vorgesetzten kunde kunden kundin mitarbeiter mitarbeiterin
  mitarbeiters patientin patienten gast mieter mieterin vermieter vermieterin techniker technikerin fahrer fahrerin berater
  beraterin sachbearbeiter sachbearbeiterin ansprechpartner ansprechpartnerin teamleiter teamleiterin projektleiter
  projektleiterin leiter leiterin geschaftsfuhrer geschaftsfuhrerin praktikant praktikantin azubi bewerber bewerberin
  assistentin hausmeister anwalt anwaltin arzt arztin nachbar nachbarin freund freundin ehemann ehefrau mann mutter vater sohn
  tochter bruder schwester onkel tante oma opa enkel enkelin familie empfanger absender inhaber inhaberin
  companero companera colega jefe jefa gerente responsable directora supervisora cliente clienta paciente huesped pasajero
  pasajera inquilino inquilina empleado empleada tecnico tecnica repartidor conductor agente asesor asesora abogado abogada
  contador contadora becario becaria alumno alumna usuario usuaria titular vecino vecina amigo amiga esposo esposa marido
  mujer pareja novio novia madre padre hijo hija hermano hermana tio tia primo prima abuelo abuela sobrino sobrina nieto nieta
  familia socio socia enfermera candidato candidata
  collegue directeur directrice patron patronne stagiaire patiente passager passagere locataire proprietaire salarie salariee
  employe technicien technicienne livreur chauffeur conseiller conseillere avocat avocate comptable assistante eleve etudiant
  etudiante utilisateur utilisatrice voisin voisine ami amie epoux epouse mari femme conjoint conjointe compagnon compagne
  mere pere fils fille frere soeur sœur oncle cousine neveu famille infirmiere candidat
  collega moglie marito figlio figlia fratello sorella filho filha irmao irma chefe klant zoon dochter kolega kolezanka
  klient klientka коллега клиент клиентка менеджер сотрудник сотрудница
  carer caregiver nanny stepson stepdaughter nan gran granny ex mate nichte neffe schwager schwagerin schwiegermutter
  pfleger pflegerin cunado cunada suegra suegro yerno nuera portero cuidadora medico belle_mere beau_pere gardien
  gardienne kine medecin paziente signorina nonna nonno zia zio cugino cugina nipote cognato cognata suocera suocero
  mamma papa compagno compagna fidanzato fidanzata vicino_di_casa badante corriere autista portiere impiegato impiegata
  operatore operatrice direttore direttrice titolare responsabile consulente commercialista infermiere infermiera
  referente intestatario mae pai avo neto neta sobrinho sobrinha cunhado cunhada sogra sogro namorado namorada vizinho
  vizinha porteiro zelador sindico motorista entregador estafeta atendente funcionario funcionaria enfermeiro enfermeira
  utente gestor gestora estagiario estagiaria responsavel
  perito perita gobernanta recepcionista conserje tutora profe maestro maestra mecanico gouvernante expert
  receptionniste concierge veilleur mecanicien portier gutachter lehrer lehrerin schuler schulerin meister monteur
  housekeeper porter adjuster assessor mechanic

# A person is nearly always the object of these.
before_person: >-
  ask asked asking tell told call called calling phoned rang ping pinged cc cc'd bcc email emailed mailed messaged texted
  remind reminded thank thanked invite invited inform informed notify notified meet met let loop_in looping_in looped_in
  copy_in copying hired promoted onboard offboard interviewed introduce spoke_to spoke_with speak_to speak_with speaking_to
  speaking_with spoken_to spoken_with talk_to talked_to talking_to talk_with talked_with chat_with chatted_with check_with
  checked_with confirm_with confirmed_with meeting_with meet_with met_with call_with lunch_with interview_with agreed_with
  appointment_with follow_up_with sync_with touch_with assign_to assigned_to assign_it_to reassign_to reassigned_to
  escalate_to escalated_to forward_to forwarded_to forward_it_to forward_this_to reply_to replied_to write_to wrote_to
  out_to belongs_to according_to behalf_of signed_by approved_by reviewed_by reported_by requested_by submitted_by
  written_by raised_by opened_by handled_by led_by filed_by booked_by prepared_by waiting_for waiting_on covering_for
  heard_from hear_from email_from message_from call_from note_from is_under booked_under care_of reports_to married_to named
  says said asks writes sagt sagte meint meinte schreibt schrieb fragt dijo dice
  frag frage fragen_sie sag sagen_sie ruf rufen_sie informiere informieren_sie laut namens termin_mit gesprach_mit
  telefonat_mit rucksprache_mit absprache_mit auftrag_von vertretung_fur vertretung_von handen hd nachricht_von mail_von
  anruf_von grüße_an
  pregunta_a preguntale_a preguntar_a dile_a digale_a decirle_a avisa_a avisale_a avisar_a avise_a llama_a llamar_a llame_a
  pidele_a pide_a escribe_a escribele_a escribir_a contacta_a contactar_a contacte_a contacta_con contactar_con habla_con
  hable_con hablar_con hablado_con reunion_con cita_con segun parte_de asignado_a asignada_a asigna_a asignalo_a
  firmado_por aprobado_por atendido_por copia_a atendio invita_a
  demande_a demandez_a demander_a dis_a dites_a dire_a parle_a parler_a parle_avec vu_avec voir_avec ecris_a ecrivez_a
  ecrire_a appelle appelez appeler rappeler rappelle contacter contactez contacte prevenir previens prevenez remercier
  relancer informer selon d'apres part_de l'attention_de aupres_de rendez_vous_avec reunion_avec entretien_avec signe_par
  valide_par assigne_a transmis_a transmettre_a
  chiedi_a parlato_con chiama contatta secondo falei_com falar_com fale_com pergunte vraag volgens
  chiedere_a chiedete_a chiesto_a parlare_con parla_con parlate_con scrivi_a scrivere_a scritto_a avvisa avvisare
  avvisate chiamare chiamate chiamato richiamare contattare contattate sentite senti sentire sentito ringrazia
  firmato_da approvato_da parte_di conto_di all'attenzione_di appuntamento_con falou_com fala_com falar_com_o
  falar_com_a pergunta_ao pergunte_ao pergunte_a pedi_ao peca_ao avisa_o avise_o avisar_o avisou avisou_o avisou_a
  segundo_o segundo_a disse diz diz_o diz_a assinado_por aprovado_por cuidados_de aqui_e_o aqui_e_a sou_o sou_a
  consulta_com reuniao_com
  detto ha_detto dossier_de pratica_di comente_a dije_a
  frag_mal ruf_mal parte_a pase_a vorgang_an weiter_an weitergeleitet_an
  sag_mal klingel weder neither

# These are as often followed by something else.
maybe_before_person: >-
  kann soll will wird muss mochte konnte hatte this_is its im i'm i_am it's that's with by per give gave add remove help contact mit hier_ist ich_bin hier_spricht gib hat
  con por soy habla avec par je_suis c'est ici sono sou com met ik_ben
  com_o com_a pelo pela c_est
  para_a para_o
  noch nor fue
barely_before_person: >-
  for if when that because but whether unless since while so until once could can did does has is will would should von fur an
  dass weil ob wenn ist para que si cuando porque pour chez quand lorsque che se voor dat
  que_o que_a mas_o mas_a pro perche
# Places follow these as often as people do.
either_before: from to and or bei und oder de a y et da di

# A person is nearly always the subject of these.
after_person: >-
  said says asked asks told tells wrote writes called phoned rang emailed mentioned mentions replied complained confirmed
  approved signed agreed promised suggested thinks thought wants wanted would_like prefers requested reported noticed forgot
  knows believes insists explained left joined resigned retired quit booked paid ordered sent submitted lost lives spoke
  here speaking who whose and_i and_me and_her and_his from_accounting from_finance from_hr from_sales from_legal from_it
  from_marketing from_procurement from_support from_engineering from_operations from_payroll from_billing
  from_accounts from_security in_accounting in_finance in_hr in_sales in_legal is_away is_out is_off is_sick is_on_leave is_on_holiday
  is_on_vacation is_asking is_leaving is_covering is_travelling is_traveling has_asked has_approved has_left has_signed
  will_call will_join will_cover will_take himself herself
  sagt sagte meint meinte fragt fragte schreibt schrieb mochte bittet bat wunscht ubernimmt kummert vertritt wohnt
  ruft rief weiß hat_angerufen hat_gesagt hat_gefragt hat_mir hat_mich hat_sich hat_uns ist_krank ist_im_urlaub und_ich hier
  aus_der_buchhaltung aus_dem_vertrieb vom_vertrieb gesprochen telefoniert bescheid fragen anrufen zuruckrufen informieren
  dijo dice pregunto pregunta pidio pide llamo escribio quiere quisiera comento confirmo aprobo firmo solicito solicita
  prefiere vive menciono me_dijo me_ha me_pidio nos_dijo se_encarga ha_pedido ha_dicho ha_llamado y_yo esta_de_baja
  esta_de_vacaciones de_contabilidad de_ventas de_recursos_humanos
  dit demande veut voudrait souhaite pense habite prefere s'occupe m'a nous_a a_dit a_demande a_appele a_ecrit a_confirme
  a_valide a_signe a_signale et_moi est_en_conge est_absent est_absente de_la_compta de_la_comptabilite du_service
  ha_detto ha_chiesto vuole disse pediu quer zegt zei vraagt сказал сказала просит попросил попросила
  chiede scrive conferma sostiene segnala preferisce abita vorrebbe ha_scritto ha_chiamato ha_firmato ha_approvato
  ha_confermato ha_mandato ha_lasciato mi_ha ci_ha si_occupa e_in_ferie e_in_malattia e_assente dell'ufficio diz falou
  ligou mandou enviou aprovou assinou confirmou avisou perguntou informou reclamou solicitou escreveu mora pede me_disse
  esta_de_ferias esta_de_folga do_financeiro
  abgeben klingeln abgegeben ubergeben a_laisse a_oublie a_envoye sera_absent sera_absente ist_heute_krank
  family
maybe_after_person: >-
  's needs can't cannot couldn't hasn't didn't won't will has had please can_you could_you hat kann braucht will ha tiene
  necesita puede a n'a peut doit va never just already still also can should would could
  wird muss soll hatte fahrt kommt arbeitet war no_puede ya se le me nos ne vient part
  non deve puo aspetta nao ja vai tem precisa pode ainda
  quien qui pointed sagen
barely_after_person: is was isn't wasn't does doesn't ist esta es fue estara est sera etait e

# A place or a product is nearly always the object of these.
before_thing: >-
  in near via using use uses used install installed installing uninstall launch upgrade_to upgraded_to update_to switch_to
  switched_to switched_from switch_from migrate_to migrated_to migrate_from migration_to log_into logged_into log_in_to sign_in_to access_to
  integration_with integrate_with compatible_with powered_by made_by built_with paid_with pay_with fly_to flying_to flew_to
  flight_to flights_to flight_from flights_from flying_from fly_from train_to train_from trip_to travel_to travelling_to
  traveling_to move_to moved_to moving_to moved_from relocate_to relocating_to drive_to going_to ship_from shipped_from
  ships_from depart_from departing departs arriving outside inside around across throughout visit visiting city_of town_of
  state_of university_of works_at work_at licence_for license_for subscription_to
  nach aus flug_von zug_von standort filiale werk marke nahe
  en desde hacia hasta vuelo_a vuelo_de viaje_a viajar_a tren_a mudo_a mudado_a mude_a oficina_de tienda_de sucursal_de
  almacen_de sede_de ciudad_de centro_de aeropuerto_de estacion_de cerca_de provincia_de marca instalar usar licencia_de
  dans sur vers depuis vol_pour train_pour agence_de bureau_de bureaux_de magasin_de site_de entrepot_de gare_de ville_de
  usine_de aeroport_de pres_de depart_de destination_de habite_a demenage_a situe_a marque installer utiliser logiciel
  l'application l'agence_de l'entrepot_de l'aeroport_de l'usine_de em naar
  ufficio reparto filiale_di sede_di magazzino_di deposito_di agenzia_di sportello_di ospedale_di comune_di provincia_di
  negozio_di stazione_di aeroporto_di centro_di vicino_a accesso_a su presso tramite setor setor_de departamento
  departamento_de area_de servicio_de unidad_de service_des agencia_de loja_de balcao_de armazem_de unidade_de filial_de
  hospital_de cidade_de perto_de app_do app_da parti_de livre_a
  site appli application portail espace forfait offre abonnement gamme modele enseigne chaine reseau box carte app_de
  web_de portal_de pagina_de aplicacion_de plataforma_de tarifa tarifa_de plan modelo gama cadena red_de router_de
  tiendas_de envios_de clientes_de cliente_chez abonne_chez app tarif modell kunde_bei kundin_bei vertrag_bei
  mitglied_bei customer_of member_of
maybe_before_thing: on at into onto through

# Cues of other languages that mean something else in English.
english_too: a e an con die war part met per pour son chef gift hat mann patron fille mere cara sag ami laut

# For each language, its articles and the like. A name seldom follows one.
articles_en: the a an our your my their its this these every each any another new
articles_de: >-
  der die das den dem des ein eine einen einem einer eines im am zum zur vom beim ins ans mein meine meinen meinem meiner
  unser unsere unseren unserem unserer ihr ihre ihren ihrem ihrer sein seine seinen seinem seiner dein deine deinen deinem
  deiner euer eure kein keine keinen keiner diese dieser dieses diesen diesem jede jeder jeden jedes alle viele einige zwei
  drei vier funf per ohne als
articles_es: el la los las un una unos unas del al mi mis su sus tu nuestro nuestra este esta
articles_fr: le la les l' un une des du au aux mon ma mes son sa ses notre nos votre vos ce cet cette
articles_it: >-
  il lo la i gli le un una del della dal dalla nel nella sul sulla al alla mio mia l' dell' all' dall' nell' sull' dei
  delle degli nei ai alle
articles_pt: um uma no na nos nas meu minha
articles_nl: het een mijn onze deze

# `les Martin` and `los García` are families, where the name has no plural's ending or is a known one.
families_before: >-
  les los os

# Even a given name is a hotel or a product after these.
never_before_person: >-
  the im ins
