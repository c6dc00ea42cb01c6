# Given names from many languages, written without accents. zxcvbn's lists add those of the United States. One that is
# also in `ordinary`, `places` or `products` needs more evidence than the others.
given: >-
  aaron abigail adam adrian aidan aiden alan alastair albert alex alexander alexandra alexis alfie alice alicia alison
  alistair allison amanda amber amelia amy andrea andrew andy angela angus ann anna anne annie anthony archie arthur
  ashley aubrey audrey austin ava barbara barry becky ben benjamin bernard beth bethany betty bill billy blake bob brad
  bradley brandon brenda brendan brett brian brianna bridget brittany brooke bruce bryan caitlin caleb callum cameron carl
  carol caroline carolyn casey catherine cathy chad charles charlie charlotte chelsea cheryl chloe chris christian
  christina christine christopher chuck claire clare cliff clive cody colin colleen connor conor courtney craig crystal
  cynthia daisy dale damian dan dana daniel danielle danny darius darnell darren dave david dawn dean debbie deborah denise
  dennis derek deshawn desmond destiny devon diana diane dominic donald donna dorothy doug douglas drew duncan dylan ed
  eddie edith edward eileen elaine eleanor eli elijah elizabeth ella ellen ellie elliot elsie emily emma eric erin esther
  ethan eugene evan eve evelyn evie ewan faith finlay finn fiona florence frances francis frank fraser fred freddie
  frederick freya gail gareth gary gavin gemma gene geoff geoffrey george georgia georgina gerald gillian glen glenn gloria
  gordon grace graeme graham grant greg gregory guy gwen hailey hamish hannah harold harper harriet harry harvey hayley
  hazel heather helen henry holly hope howard hugh hunter ian imogen irene iris isaac isabel isabella isaiah isla ivy jack
  jackie jacob jacqueline jade jake jamal james jamie jane janet janice jared jasmine jason jasper jay jayden jeff jeffrey
  jen jenna jennifer jenny jeremy jerome jerry jess jesse jessica jill jim jimmy jo joan joanna joanne joe joel john jon
  jonathan jordan joseph josh joshua joy joyce judith judy julia julian julie june justin karen kate katherine kathleen
  kathryn katie kayla keisha keith kelly ken kenneth kevin kieran kim kimberly kirsty kyle lachlan lakisha larry latoya
  laura lauren lawrence leah lee leo leonard leslie lewis liam lily linda lindsay lisa liz logan lois lorraine louise lucy
  luke lydia lynn madison maggie maisie malcolm marcus margaret marilyn mark martha martin mary mason matilda matt matthew
  maureen max maya meg megan melanie melissa mia michael michelle mike miles millie miranda molly monica morgan murray nancy
  naomi natalie nate nathan nathaniel neil nicholas nick nicola nicole nigel noah nora norman oliver olivia ollie oscar owen
  paige pam pamela pat patricia patrick paul paula pauline penelope penny pete peter phil philip phillip phoebe poppy quinn
  rachel ralph ray raymond rebecca reece rhys richard rick riley rob robert robin roger ron ronald rory rose rosie ross roy
  ruby rupert russell ruth ryan sally sam samantha samuel sandra sarah scarlett scott sean seth shane shannon sharon shaun
  shawn sheila shirley simon sophia sophie spencer stacey stanley stella stephanie stephen steve steven stuart sue susan
  sydney tamsin tanya tara taylor ted teresa terry tess tessa theo theodore thomas tiffany tim timothy tina toby todd tom
  tommy tony tracy travis trevor tyler tyrone valerie vanessa veronica victor victoria vincent violet virginia vivian walter
  warren wayne wendy wesley will william willow yvonne zach zachary zoe april may august summer autumn sandy rich art
  aisling aoife bronagh bronwen caoimhe carys cathal cian ciara ciaran cillian clodagh colm cormac dafydd darragh declan
  deirdre dermot eamon eilidh eoin fergal fergus fionn gethin grainne ieuan maeve mairead morag niall niamh oisin orla
  padraig rhiannon roisin ronan saoirse seamus sian sinead siobhan sorcha tadhg aroha hemi manaia ngaire tane wiremu
  keanu leilani kalani sione moana
  achim agnes alina almut andreas anette angelika anika anja anke annegret anneliese annette annika ansgar antje anton
  armin arne astrid axel barbel bastian beate benedikt benno bernd bernhard bettina birgit birte bjorn bodo brigitte britta
  burkhard carina carsten christa christel christiane christoph clemens constanze cordula corinna cornelia dagmar detlef
  dieter dietmar dietrich dirk dominik doris dorothea dorte eberhard eckhard edeltraud egon elfriede elias elisabeth elke
  emil erhard erich erika ernst erwin fabian falk felix ferdinand florian franz franziska frauke frieda friederike
  friedhelm friedrich fritz gabi gabriele georg gerd gerda gerhard gerlinde gernot gertrud gesa gisela gottfried gotz
  gregor greta gudrun guido gunnar gunter gunther guenther hanna hannelore hannes hans harald hartmut hauke hedwig heidi
  heidrun heike heiko heiner heinrich heinz helene helga helmut hendrik henning henrike herbert hermann hilde hildegard
  holger horst hubert ilse imke ina ines inga inge ingeborg ingo ingrid irmgard jakob jan jana janina jannik jens joachim
  jochen johann johanna johannes jonas jorg joerg jorn josef jule julius jurgen juergen jutta kai karin karl karla
  karsten katharina kathrin katja katrin kerstin kilian kirsten klara klaus konrad konstantin korbinian kurt lara lars lasse
  lea lena lene leni lennart leon leonie leopold lieselotte lina linus lorenz lothar lotte ludwig luisa luise lukas lutz
  magdalena maike malte manfred manuela mareike maren margarete margit marianne marion marius markus marlene marlies
  martina mathias matthias maximilian meike merle michaela miriam monika moritz nadine nele niklas nils norbert olaf
  ole otto petra philipp pia rainer ralf regina reiner reinhard reinhold renate reto rolf roland ronja rosemarie roswitha
  rudiger rudolf sabine sabrina sascha saskia sebastian siegfried sigrid silke silvia simone sonja soren stefan stefanie
  steffen steffi susanne sven svenja sybille tanja theresa thilo thorsten till tilman timo tobias torben torsten udo ulf
  ulla ulrich ulrike urs ursula uta ute uwe valentin veit vera verena volker waltraud werner wiebke wilfried wilhelm willi
  winfried wolfgang wolfram xaver
  adela adolfo adriana agustin agustina aina ainhoa aitana aitor alba alberto alejandra alejandro alfonso alfredo alonso
  alvaro amaia amparo ana andres angel angeles antonia antonio araceli arancha arantxa ariadna armando arnau arturo asier
  asuncion aurelio aurora bautista beatriz begona belen benito bernardo berta blanca borja bruno camila camilo candela
  carla carlos carlota carmen carolina catalina cayetana cecilia celia cesar citlali clara claudia claudio concepcion concha
  consuelo cristian cristina cristobal cruz cuauhtemoc daniela dario diego dolores eduardo efrain elena elisa eloy elvira
  emiliano emilia emilio encarna eneko enrique ernesto esperanza esteban estefania estela eugenia eulalia eva ezequiel
  fabiola facundo federico felipe fermin fernanda fernando florencia francisca francisco gabriel gabriela gaspar gerardo
  german gonzalo gorka graciela gregorio guadalupe guillermo gustavo hector hernan horacio hugo ignacio iker inaki inigo
  inmaculada irati ismael itzel itziar ivan jacinto jaime javi javier jesus jimena joaquin jordi jorge jose josefa josefina
  josep juan juana juanjo julieta julio laia lautaro leandro leire leonardo leonor leticia lola lorena lorenzo lourdes
  lucas lucia luciana luis lupe luz macarena maite manolo manuel mar marc marcela marcelo marcos margarita maria mariana
  mariano maribel marina mario marisa marisol marta mateo matias mauricio mercedes miguel mikel milagros mireia montse
  montserrat nacho natalia nerea nestor nicolas nieves noelia nuria octavio oriol pablo paco paloma paola pau paz pedro
  pepa pepe pilar rafa rafael ramiro ramon raquel raul rebeca remedios renata ricardo roberto rocio rodolfo rodrigo rogelio
  rosa rosario ruben salvador santiago sara sergi sergio sofia sol soledad sonia susana tomas unai valentina valeria
  vicente xabier xavi xavier ximena xiomara xochitl yaiza yesenia yolanda
  adele adrien agathe alain alexandre aline amandine amaury ambre amelie anais andre annick anouk antoine apolline armand
  arnaud aude augustin aurelie aurelien aurore baptiste bastien beatrice benedicte benoit bernadette bertrand blandine brice
  camille capucine cecile cedric celine chantal christelle christophe claude claudine clemence clement clothilde colette
  constance coralie corentin corinne cyril damien delphine denis didier dominique edouard eliane elise elodie eloise emile
  emilie emmanuel emmanuelle enzo erwan estelle etienne evelyne fabien fabienne fabrice fanny florent franck francois
  francoise frederic gael gaelle gaetan gaspard gaston gauthier genevieve geoffroy georges gerard ghislaine gilles gregoire
  guillaume gwenael gwenaelle heloise henri herve honore hortense isabelle jacques jean jeanne jeremie josephine josiane
  jules julien juliette justine laetitia laure laurence laurent leonce lionel loic louis luc lucie lucien lucile ludovic
  madeleine mael maelle maelys magali manon marcel margaux margot marguerite marie marine martine maryse mathieu mathilde
  mathis matthieu maud maurice maxence maxime michel michele mireille monique morgane muriel myriam nadege nathalie noemie
  nolwenn oceane odile olivier ophelie pascal pascale patrice perrine philippe pierre quentin raphael regis remi remy renaud
  rene renee romain romane sandrine sebastien segolene serge severine solange solene stephane suzanne sylvain sylvie tanguy
  therese thibault thibaut thierry timothee tristan veronique virginie yann yannick yves yvette
  alessandra alessandro alessia alessio angelo annalisa antonella arianna benedetta carlo caterina chiara cinzia daniele
  dante davide domenico donatella edoardo eleonora elisabetta emanuele enrico ettore fabio fabrizio federica filippo flavia
  francesca francesco franco gaetano gaia giacomo giada gianluca gianni giorgia giorgio giovanna giovanni giulia giuliana
  giulio giuseppe giuseppina ilaria jacopo loredana luca luciano ludovica luigi marcello marco margherita massimiliano
  massimo matteo mattia maurizio mauro niccolo ornella paolo pasquale patrizia piero pietro raffaele riccardo roberta rocco
  rossella salvatore serena silvio simona stefania stefano tiziana tommaso umberto valerio vincenzo vittoria vittorio
  afonso bruna caio catarina conceicao diogo duarte edson eduarda fabiana filipa filipe goncalo guilherme heitor helena
  henrique joana joao joaquim juliana larissa leila luana luiz luiza mafalda marcia marcio margarida mateus matheus matilde
  murilo nuno otavio paulo priscila rafaela renato rita rui sebastiao tatiane thais thiago tiago vasco vinicius vitor
  anneke annelies bart bas bram daan dries els femke fleur floris geert gerrit gijs henk jeroen joost joris kees koen lieke
  maarten maaike marieke marijke marloes niels piet pieter roos ruud sander sanne sjoerd stijn thijs willem wim wouter
  aino anders anni antti aksel birgitta bengt ebba eero einar elin elsa erik espen freja frida goran gustav hakan halvard
  henrik ida ingeborg jari jesper johan jukka juha kaisa kari kjell knut leif linnea liv mads magnus maja malin mats matti
  mette mikael mikkel mikko morten oskar pekka pernille rasmus saara signe sigurd siri solveig stig sunniva thea torbjorn
  tove tuomas tuula ville
  agata agnieszka aleksander aleksandra andrzej bartek bartosz beata bogdan bozena danuta dariusz dawid dorota elzbieta ewa
  filip grazyna grzegorz halina iwona jacek jadwiga janusz jakub jerzy justyna kacper kamil karolina kasia katarzyna
  krystyna krzysztof lukasz maciej magda malgorzata marcin marek mariusz mateusz michal pawel piotr przemyslaw rafal
  stanislaw szymon tadeusz tomasz tomek wojciech zbigniew zofia zuzanna jiri lenka ondrej pavel petr radek tereza vaclav
  vojtech zdenek zuzana attila balazs bence csaba eszter ferenc gabor gergely ildiko istvan janos katalin laszlo reka
  tamas zoltan zsofia zsolt alexandru andreea catalin cosmin florin ioana ionut mihaela mihai mircea radu raluca razvan
  sorin branko dejan dragan dragana dusan ivana jelena jovan ljubica marko milan milena milica milos miroslav mirko nemanja
  nikola snezana vesna zeljko zoran alexei aleksei alexey anastasia anatoly andrei andrey anya artem boris daria darya
  dmitri dmitry ekaterina evgeny galina igor ilya irina katya kirill ksenia larisa ludmila maxim mikhail natasha nikita
  nikolai oksana oleg oleksandr olena olga polina ruslan sasha sergei sergey svetlana taras tatiana vadim viktor vladimir
  volodymyr yulia yuri alexandros christos dimitra dimitri dimitris dimitrios eleni georgios giorgos ioanna ioannis katerina
  konstantinos kostas nikolaos nikos panagiotis spiros stavros vasilis yannis aram armen giorgi nino tigran
  ahmet asli ayla aylin ayse baris berk burak burcu busra cem ceren deniz derya ebru ece elif emine emre esra fatih fatma
  gul gulsen hasan hatice huseyin ismail kemal kerem leyla mehmet melek merve murat mustafa nur onur orhan osman ozge ozlem
  selim selin serkan sevgi sibel tolga tugba volkan yasemin yusuf zehra zeynep
  abbas abdel abdelkader abdul abdullah abdulrahman adel adil adnan ahmad ahmed aicha aisha akram ali amal amina amine amir
  amira anwar asma ayesha ayman aziz basma bilal dalia dina faisal farah farid farida fatiha fatima fatimah habib hadi hafsa
  hakim hala hamid hamza hana hanan hassan hicham huda hussein ibrahim idris ilyas iman imran jamila kamal kareem karim
  karima khadija khaled khalid khalil laila lamia latifa layla mahmoud majid malik malika mariam marwan maryam mehdi meryem
  mohamed mohammad mohammed mona mounir mourad muhammad nabil nadia nadir naima nasser nawal noor nour omar rachid rachida
  rami rana rania rashid reem riad saad saeed said salah salim salma samir samira sana sofiane soraya sultan tahar tarek
  tariq usman waleed walid yacine yahya yasmin yasmina yasmine yasser yassine younes yousef youssef yara zahra zainab zaid
  zara ziad zineb arash azadeh babak behnam darya dariush farhad farzaneh kaveh kian mahsa maziar mina navid nasrin niloufar
  omid parisa payam reza roya shirin siavash avi avraham chaim eitan eyal ilan itai moshe noa noam oren rivka shira shlomo
  tal tamar yael yonatan yosef
  aarav aarti abhishek aditi aditya ajay akash akshay amit amrita anand ananya anil anita anjali ankit ankita anupam anusha
  aparna archana arjun arun aruna arvind asha ashok ashwin ayush bhavna chandra chetan darshan deepa deepak deepika dev
  devika dhruv dinesh divya farhan ganesh gaurav gayatri geeta girish gopal gurpreet harish harpreet harsha hemant indira
  isha ishaan jasleen jaspreet jaya jyoti kabir kamala karan karthik kavita kavya kiran krishna kunal lakshmi lalit madhu
  mahesh manish manoj manpreet meena meera mohan mukesh nandini naveen neeraj neha nikhil nisha nitin padma pallavi pankaj
  pooja pradeep prakash pranav prasad prashant praveen preeti priya priyanka radha radhika rahul raj rajesh rajiv rakesh
  ramesh rashmi ravi rekha ritu riya rohan rohit sachin sameer sandeep sangeeta sanjay santosh satish seema shalini shilpa
  shiva shreya shruti siddharth simran smita sneha srinivas suman sumit sunil sunita suresh swati tanvi tarun uma usha varun
  venkat vidya vijay vikas vikram vinay vinod vishal vivek yash
  abena abdi abebe abimbola adaeze adebayo adebola ade adwoa akosua akua ama amadou amara amaka aminata ayo ayodele awa
  babajide babatunde bongani boubacar bukola chiamaka chidi chidinma chika chinedu chinonso chioma chipo chukwuemeka dayo
  ebele efua ekene emeka esi farai fatou fatoumata femi folake folasade funke funmi funmilayo ibrahima ifeanyi ifeoma
  ikechukwu imani jabari jelani juma kagiso kamau kayode kehinde kemi kofi kojo kunle kwabena kwaku kwame kwesi lerato
  lindiwe lwazi makena mamadou mandla mariama modupe moussa naledi ngozi njeri nkechi nnamdi nneka nomvula obinna oluwaseun
  olumide olufemi oumar ousmane sade segun sekou seydou sipho sizwe taiwo tariro tendai temitope tesfaye thabo thandi
  thandiwe themba tigist tunde uche uchenna wanjiku wanjiru yaw yemi yetunde zanele zodwa zola zuri blessing precious mercy
  aiko akane akari akiko akira aoi asuka atsushi aya ayaka ayumi chihiro daichi daiki daisuke emi eri haruka haruki haruto
  hideki hideo hikaru hina hiro hiroki hiroko hiroshi hitomi ichiro junko kaito kana kaori kazuki kazuo kazuya keiko ken
  kenichi kenji kenta koji kumiko makoto mariko masahiro masaki masato mayumi megumi midori miho mika miki misaki miyu nanami
  naoki naoko noriko osamu reiko ren riku rin ryo ryota sachiko sakura satoshi sayaka shinji sho shota sota takashi takeshi
  takumi takuya taro tetsuya tomoko toshiro yoko yoshiko yosuke yui yuka yuki yuko yumi yusuke yuta yuto
  chen cheng fang fei feng hao hong hua hui jia jian jiahui jianguo jie jin jing jun lan lei li lian lin ling mei meiling
  min ming ning peng ping qiang qing rong shan shu tao ting wei weiming wen xia xiao xiaoling xiaoming xin xiu xue yan yang
  yi yifan ying yong yu yuan yun zhen zhi zihan dae eun eunji hye hyejin hyun hyunwoo jae ji jieun jihoon jisoo jiwoo joon
  minho minji minjun seo seojun seoyeon seung soo soojin sung woo yeon yuna anh bao duc dung hanh hien hoa huong huy khanh
  lien linh minh ngoc nhung phuong quang thanh thao thi thu thuy trang trung tuan agus budi dewi eko nurul putri rizky siti
  sri wahyu niran somchai somsak
  александр александра алексей алена алина анастасия анатолий андрей анна антон артем борис вадим валентина валерий
  василий вера виктор виктория виталий владимир галина григорий дарья денис дмитрий евгений евгения екатерина елена иван
  игорь илья ирина катя кирилл константин ксения лариса леонид людмила максим марина мария маша михаил надежда наталья
  наташа никита николай нина оксана олег ольга павел петр полина роман руслан саша светлана сергей софия станислав татьяна
  федор юлия юрий
  mick micky baz gaz dez kev trev gav nige stu jez lizzie becca bex debs jacqui tash tasha shaz rosalind rosamund
  winifred philippa pippa hermione cressida cordelia beatrix henrietta marjorie doreen noreen moira mhairi catriona
  alasdair euan struan ruaridh eamonn donal fintan lorcan diarmuid eimear geraint emrys huw aled cerys angharad nia
  barnaby crispin tarquin percival reginald horace lamar terrell tanisha shanice adelheid annelie annemarie baerbel
  berit brunhilde dorthe erna gertraud gesine gundula hermine hiltrud ilka insa irmtraud isolde karola kunigunde liesel
  mechthild ortrud ottilie reinhild sieglinde swantje traudl trude uschi walburga waltraut wilhelmine alois alfons arndt
  arnd berthold eckart ekkehard engelbert ewald falko fridolin helge hinrich kaspar ludger meinhard ottmar quirin sepp
  thorben volkmar waldemar wendelin ueli vreni aglae albane armelle axelle berengere celestine clarisse clementine
  clotilde domitille edwige eglantine emeline eugenie eulalie faustine flavie germaine ginette gisele guillemette
  honorine huguette isaure jeannine jocelyne josette leontine lucette lucienne ludivine maiwenn marceline maryvonne
  mauricette melisande micheline mylene ninon odette ombeline paulette philomene pierrette raymonde roselyne rozenn
  sidonie soizic sylviane tiphaine victorine violaine viviane yolande achille alban ambroise anatole anselme apollinaire
  aristide arsene aymeric barnabe barthelemy basile baudouin blaise celestin clovis cyprien eloi emilien evariste
  felicien fernand firmin flavien florentin fulbert gautier germain ghislain gildas guilhem gurvan gustave hippolyte
  hugues isidore leandre mathurin onesime pacome raoul rodolphe romuald theophile thibaud titouan tugdual ulysse vianney
  wilfrid yoann yvan yvon adoracion agueda ainara almudena angustias anselma arantza azucena benita bibiana brigida
  candelaria caridad casilda charo chelo conchi conchita covadonga dulce edurne eloisa encarnacion engracia enriqueta
  ernestina estibaliz eufemia eusebia felisa fermina filomena fuensanta garbine genoveva griselda guillermina herminia
  hortensia idoia inma iratxe irune izaskun jacinta loreto lupita maialen manoli maricarmen maricela mariluz maritza
  mayte merche meritxell nekane obdulia ofelia olalla paqui paquita piedad purificacion ramona sagrario socorro sonsoles
  trinidad uxia vicenta virtudes yadira yamila zoraida abelardo agapito amador amancio anacleto anastasio ander aniceto
  anselmo anxo arsenio atanasio baldomero baltasar bartolome basilio benigno bernabe blas bonifacio brais braulio
  candido casimiro cayetano ceferino celestino chema cipriano cirilo clemente cosme crescencio damaso demetrio desiderio
  dionisio eladio eleuterio eliseo epifanio eugenio eulogio eusebio eustaquio evaristo faustino fausto feliciano ferran
  fidel filiberto florencio fortunato froilan fulgencio genaro gervasio gines gumersindo heriberto hermenegildo higinio
  hilario hipolito homero honorio humberto iago ildefonso imanol indalecio isidoro isidro jacobo jaume joseba juanma
  koldo laureano lazaro leoncio leopoldo lisandro lucio macario marcelino maximiliano melchor modesto moises nahuel
  narciso nemesio nicanor nicasio onofre osvaldo ovidio pancho pascual patricio patxi pelayo placido porfirio quique
  remigio rigoberto roque rosendo rufino sabino saturnino serafin severiano silverio sixto tadeo telmo teodoro teofilo
  timoteo toribio ulises valeriano venancio virgilio wenceslao wilmer xose zacarias adelaide albertina alcina alda
  alzira amalia anabela aparecida arlete benedita cacilda celeste cidalia clarice cleide cleonice cleusa creusa
  cristiane dalva daiane deolinda dirce edileuza edilene edna eliana elisabete elisangela elza ercilia ermelinda eunice
  geovana giovana gilda glaucia graca graziela guiomar heloisa iara idalina ilda iolanda iracema iraci isadora isaura
  ivete ivone ivonete jacira janaina jandira jucara judite jurema jussara kelen lais laurinda lidia lindalva lucelia
  lucimara lurdes luzia madalena maira marilene marilia marinalva marli maysa mirela moema nair natercia neide neusa
  neuza nilza noemia odete otilia palmira quiteria raimunda raissa regiane rejane rosana rosangela roseli rosilene rute
  sebastiana severina sueli suely taina tais teresinha terezinha valdirene vanda vania vanusa vitoria zelia zilda
  zuleica zuleide zulmira abilio acacio adailton adalberto adelino ademar ademir adilson adriano agostinho airton albano
  alberico alcides aloisio altair amadeu americo amilcar anibal aristides arlindo armindo arnaldo artur augusto belmiro
  benedito bento caetano caua celso cicero claudinei cleber cleiton cristiano custodio danilo davi denilson dinis djalma
  dorival edilson edivaldo edmilson edvaldo elton emerson eurico evandro everaldo fabiano fabricio firmino flavio
  geraldo getulio gilberto gilmar gilson givanildo helder helio iuri ivo jailson jair jeferson josue juarez juliano
  juvenal kaique kaua kleber laercio lauro leonel lourenco luan messias moacir natanael nelio nilson nilton nivaldo
  norberto odair olavo orlando osmar raimundo reginaldo reinaldo renan rivaldo roberval robson rogerio romario romeu
  ronaldo rubens serafim severino sidnei simao tadeu tarcisio ubirajara ubiratan valdemar valdir valdomiro valter
  vanderlei vitorino wagner waldir wanderley wanderson zeca addolorata adelina agnese ambra annamaria annunziata
  antonietta assunta carlotta carmela cesira clelia concetta consolata cosima costanza debora diletta elettra emanuela
  enrica ersilia fiammetta fiorella fiorenza flaminia floriana franca gelsomina germana giacinta gianna gigliola ginevra
  gioia giuditta giusy grazia graziella isotta lavinia letizia liliana lorella lorenza lucrezia luigia luisella
  maddalena marcella mariagrazia mariangela marilena marinella maristella marzia michela micol mirella morena nicoletta
  noemi nunzia ombretta oriana orsola ottavia pierina pina raffaella rachele romina rosalba rosalia rosanna rosaria
  rossana samanta santina serafina simonetta susanna tosca vincenza viviana agostino aldo alfio alvise ambrogio amedeo
  amerigo angiolo aniello annibale arrigo attilio baldassarre bartolomeo beniamino benedetto beppe biagio calogero
  carmelo carmine cataldo cesare ciro corrado cosimo costantino damiano donato duccio efisio egidio elio ennio ercole
  ermanno ermenegildo ezio ferdinando ferruccio fiorenzo fulvio gaspare gavino gennaro gerolamo giacinto giambattista
  giampaolo giampiero giancarlo gianfranco gianluigi gianmarco gigi gino gioacchino gioele giordano girolamo giuliano
  goffredo graziano gualtiero guglielmo iacopo ignazio ilario lamberto lapo livio lodovico loris ludovico manfredi
  manlio michelangelo mimmo mirco nando nazzareno nicolo nunzio orazio oreste oronzo ottavio ottorino peppe pierluigi
  pierpaolo pino quirino raimondo raniero remo renzo rinaldo romolo ruggero samuele sandro saverio sebastiano settimio
  silvano tancredi tiziano tonino tullio ubaldo ugo vito arben besnik agim fatmir blerina dritan dragos viorel ilinca
  doina anca halyna svitlana mykola zlatko jaroslav spyros despina abdellah abdoulaye aissatou bintou cheikh lamine
  souleymane djamel kamel mustapha nassim redouane houda nawel najat siham ikenna aravind meenakshi farhana parvin
  behrouz nurcan yumiko jiho tevita marit torunn ragnhild
  kayleigh keeley leanne tracey shona esme tilly lottie darcy finley finja lotta smilla tabea fenja janne jannis tjark
  vinzenz bennet fiete ignaz hanno kuno vitus wenzel timeo maelo nolan noe nathanael sacha malo matheo ilyes kylian
  lenny lilou lison louane louna maeva maylis melina solal soline zelie enguerrand foulques gonzague aymar amedee aubin
  aurele eudes perpetue pelagie radegonde sixtine quitterie izan aleix biel oier julen unax markel aimar ibai iria naia
  nahia triana saray nayara ainoa yeray aday jonay ayoze airam brayan jhon jhonatan yeison deisy yuliana
  anunciacion apolonia ascension crisanto empar fructuoso leocadia olegario pancracio prudencio segismundo tono
  visitacion alienor armel berenice edmee garance gontran josselin lubin marceau melusine octave oriane tancrede
  yseult zephyrin apollonia bertram dietlinde gisbert gotthard hartwig liselotte sonke bartholomew cornelius eustace
  fenella gwilym horatio ignatius jemima lysander mortimer ottoline peregrine persephone rafferty rufus temperance
  thaddeus wilhelmina

# Given names that are words of German or a Romance language too. In lower case, they need a cue.
given_and_word: >-
  adoracion aime aimee alba alma amado amador amparo angel angela angelica angelo angustias armando asuncion assunta
  aurora ambra ambre azucena basile beata bela bella benedetta benedetto benigno benita benito bento bianca blanca blanche
  branca bruna bruno candela candida candido caridad carina caro catalina celeste cesar ciro clara claire claro clemente
  clementine colette concha consuelo constance constanza corina cosme costanza cruz custodio desire desiree diletta dino
  dolores domingo donato dora dulce encarnacion ernst esperanza estela estrella fausto felice felicia felix fidel
  fiore flor flora fleur franca franco frank gaia gemma germain giada gioia gloria graca gracia grazia guido heide iris isla
  jade jasmin lara lea leo leon lia lina linda lino lisa luna luce lucia luz mara marca marcela marco marcos margarita
  margherita marguerite marin marina marine marino massimo maxima maxime maximo mercedes mia milagros mina mira
  modesto morena nando nieves nina nino noel norma oliva olive olivier otto paco paloma pascal paz pedra perla petra pia
  piedad pierre pilar pina pino placido prima primo purificacion regina reina remedios remo rene rico rita rocio roque rosa
  rosario rose sagrario salvador salvo santo sara serena sereno severino silvestre socorro sol soledad stella tara tina
  urbano valentine vera victoire victoria viola violeta violette virtudes vita vitoria vittoria wolf
  merle perpetue malo
  tono octave temperance ascension capucine garance peregrine visitacion encarna
