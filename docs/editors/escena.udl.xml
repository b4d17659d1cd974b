<?xml version="1.0" encoding="UTF-8"?>
<NotepadPlus>
  <UserLang name="escena" ext="scene" udlVersion="2.1">
    <Settings>
      <Global caseIgnored="no" allowFoldOfComments="no" foldCompact="no" forcePureLC="0" decimalSeparator="0" />
      <Prefix Keywords1="yes" Keywords2="no" Keywords3="no" Keywords4="no" Keywords5="no" Keywords6="no" Keywords7="no" Keywords8="no" />
    </Settings>
    <KeywordLists>
      <Keywords name="Comments">00# 01 02 03 04</Keywords>
      <Keywords name="Numbers, prefix1"></Keywords>
      <Keywords name="Numbers, prefix2"></Keywords>
      <Keywords name="Numbers, extras1"></Keywords>
      <Keywords name="Numbers, extras2"></Keywords>
      <Keywords name="Numbers, suffix1"></Keywords>
      <Keywords name="Numbers, suffix2"></Keywords>
      <Keywords name="Numbers, range"></Keywords>
      <Keywords name="Operators1">( ) [ ] , ; = : + * / % ^ &lt; &gt; ! &amp; | ?</Keywords>
      <Keywords name="Operators2">-</Keywords>
      <Keywords name="Folders in code1, open">{</Keywords>
      <Keywords name="Folders in code1, middle"></Keywords>
      <Keywords name="Folders in code1, close">}</Keywords>
      <Keywords name="Folders in code2, open"></Keywords>
      <Keywords name="Folders in code2, middle"></Keywords>
      <Keywords name="Folders in code2, close"></Keywords>
      <Keywords name="Folders in comment, open"></Keywords>
      <Keywords name="Folders in comment, middle"></Keywords>
      <Keywords name="Folders in comment, close"></Keywords>
      <Keywords name="Keywords1">A_ B_ C_ D_ E_ G_ K_ S_</Keywords>
      <Keywords name="Keywords2">Scene Escena Animation Animación Buttons Botones Screen Pantalla Paper Papel Activity Actividad Theme Tema</Keywords>
      <Keywords name="Keywords3">if else for by while return break continue local when always siempre and or not in</Keywords>
      <Keywords name="Keywords4">Idioma Language Nu Nv O.x O.y R3 Version Versión about abs_coord acción action active-if activo-si algorithm algoritmo align alinear alto ancho ancho_este ancho_oeste anchor answer archivo aristas array arrow auto autoplay axes backcolor background bg_display bold border borderColor border_color border_radius border_size border_width btn_pos cID carries center centro clear clip color color-int color_borde_texto color_reverso columnas columns condición condition config constant constante constraint constricción coord_abs cortar count créditos cursiva decimal_symbol decimales decimals delay despl_imagen despliegue dibujar-si discrete discreto do dominio draw-if edges editable eje-x eje-y ejecución ejes end endpos endrot escala escalar espacio evaluar evaluate event evento execution expand exponencial-si exponential-if expresion expresión expression extra_style face-colors face-inset familia family fijo filas filas_norte filas_sur file fill fin finished fit fit-mode fixed flat flecha fondo font font_family font_size form forma fuente fuente_puntos grid grid10 gui hacer height id image image_align image_dec image_inc imagen incr inicio inipos inirot init int-color int-colour interfaz interval intervalo italic italics keeps key label_color label_text_color largo length like limpiar lineDash loop matrix matriz max max-score mientras min model modelo name negrita net net10 nombre numbers números offset_angle offset_dist on-click on-drag on-drop on-enter on-key on-key-up on-leave on-load on-move on-press on-release on-save on-wheel only_text opacidad opacity opciones options orientation padding parameter parámetro pasos pausa pause piece posfin posición posini position punta radio radio_group radius range rastro red10 region región relleno render repeat repetir resizable respuesta rotfin rotini rows rows_north rows_south save-match save-valid saves scale score sensible_a_los_movimientos_del_ratón sensitive_to_mouse_movements sequence shadowBlur shadowColor shadowOffsetX shadowOffsetY signo_decimal size solo_texto space spear split spoken steps subrayada sucesión tamaño text text_align texto tipo title trace type título underlined unsaved valor value vector vectores vectors visible when width width_east width_west x-axis y-axis</Keywords>
      <Keywords name="Keywords5">DJS.typeof HSV2RGB _AnchoDeCadena_ _Azul_ _Blue_ _Eval_ _ExecBlock_ _ExecStr_ _GetMatrix_ _GetValues_ _GetVector_ _Green_ _Load_ _MatrixToStr_ _NumACadena_ _NumToStr_ _Num_ _Open_ _Print_ _Red_ _Rojo_ _SaveSpace_ _Save_ _Stop_Audios_ _StrToMatrix_ _StrToVector_ _Trace_ _VectorToStr_ _Verde_ _charAt_ _indexOf_ _length_ _letraEn_ _longitud_ _reemplazar_ _replace_ _strWidth_ _subcadena_ _substring_ _índiceDe_ abs acos aleatorio append asen asin atan atan2 ceil charAt compose cos cosh cot coth csc csch ent equivalent esNúmero evaluate exists exp export export_path find floor folders gcd images ind indexOf insert isNumber join key.down lastIndexOf latex lines ln load log log10 max menu min openKB parent.exec parent.set parent.update piso play quit random random_int raíz redondeo remove replace reverse rotate rotation round same_word save saves sec sech sen senh sgn shuffle sin sinh slice sort split sqr sqrt stem strLength substring sum table tan tanh techo toFixed toLowerCase toUpperCase trim trunc truncamiento vector without_accents xml zeros</Keywords>
      <Keywords name="Keywords6">yes no sí pi rnd</Keywords>
      <Keywords name="Keywords7"></Keywords>
      <Keywords name="Keywords8"></Keywords>
      <Keywords name="Delimiters">00&quot; 01 02&quot; 03&apos; 04 05&apos; 06 07 08 09 10 11 12 13 14 15 16 17 18 19 20 21 22 23</Keywords>
    </KeywordLists>
    <Styles>
      <WordsStyle name="DEFAULT" fgColor="000000" bgColor="FFFFFF" fontStyle="0" nesting="0" />
      <WordsStyle name="COMMENTS" fgColor="607060" bgColor="FFFFFF" fontStyle="2" nesting="0" />
      <WordsStyle name="LINE COMMENTS" fgColor="607060" bgColor="FFFFFF" fontStyle="2" nesting="0" />
      <WordsStyle name="NUMBERS" fgColor="A04000" bgColor="FFFFFF" fontStyle="0" nesting="0" />
      <WordsStyle name="KEYWORDS1" fgColor="800080" bgColor="FFFFFF" fontStyle="1" nesting="0" />
      <WordsStyle name="KEYWORDS2" fgColor="800080" bgColor="FFFFFF" fontStyle="1" nesting="0" />
      <WordsStyle name="KEYWORDS3" fgColor="0000C0" bgColor="FFFFFF" fontStyle="1" nesting="0" />
      <WordsStyle name="KEYWORDS4" fgColor="005F87" bgColor="FFFFFF" fontStyle="0" nesting="0" />
      <WordsStyle name="KEYWORDS5" fgColor="795E26" bgColor="FFFFFF" fontStyle="0" nesting="0" />
      <WordsStyle name="KEYWORDS6" fgColor="0000C0" bgColor="FFFFFF" fontStyle="0" nesting="0" />
      <WordsStyle name="KEYWORDS7" fgColor="000000" bgColor="FFFFFF" fontStyle="0" nesting="0" />
      <WordsStyle name="KEYWORDS8" fgColor="000000" bgColor="FFFFFF" fontStyle="0" nesting="0" />
      <WordsStyle name="OPERATORS" fgColor="000000" bgColor="FFFFFF" fontStyle="0" nesting="0" />
      <WordsStyle name="FOLDER IN CODE1" fgColor="000000" bgColor="FFFFFF" fontStyle="0" nesting="0" />
      <WordsStyle name="FOLDER IN CODE2" fgColor="000000" bgColor="FFFFFF" fontStyle="0" nesting="0" />
      <WordsStyle name="FOLDER IN COMMENT" fgColor="000000" bgColor="FFFFFF" fontStyle="0" nesting="0" />
      <WordsStyle name="DELIMITERS1" fgColor="A31515" bgColor="FFFFFF" fontStyle="0" nesting="0" />
      <WordsStyle name="DELIMITERS2" fgColor="A31515" bgColor="FFFFFF" fontStyle="0" nesting="0" />
      <WordsStyle name="DELIMITERS3" fgColor="000000" bgColor="FFFFFF" fontStyle="0" nesting="0" />
      <WordsStyle name="DELIMITERS4" fgColor="000000" bgColor="FFFFFF" fontStyle="0" nesting="0" />
      <WordsStyle name="DELIMITERS5" fgColor="000000" bgColor="FFFFFF" fontStyle="0" nesting="0" />
      <WordsStyle name="DELIMITERS6" fgColor="000000" bgColor="FFFFFF" fontStyle="0" nesting="0" />
      <WordsStyle name="DELIMITERS7" fgColor="000000" bgColor="FFFFFF" fontStyle="0" nesting="0" />
      <WordsStyle name="DELIMITERS8" fgColor="000000" bgColor="FFFFFF" fontStyle="0" nesting="0" />
    </Styles>
  </UserLang>
</NotepadPlus>
